---@meta host.files

---The real file system, for the engine alone. A failure returns nil and "PATH: cause".
---@class host.files
local files = {}

---Reads a whole file of at most 256 MB.
---@param path string
---@return string? bytes
---@return string? why
function files.read(path) end

---Replaces a file all at once or not at all, making the folders above it if need be.
---@param path string
---@param bytes string
---@param executable? boolean
---@return true? done
---@return string? why
function files.write(path, bytes, executable) end

---Makes a folder and those above it.
---@param path string
---@return true? done
---@return string? why
function files.make_folder(path) end

---The names in a folder, in no particular order.
---@param path string
---@return string[]? names
---@return string? why
function files.list(path) end

---What is at a path, following links.
---@param path string
---@return "file"|"folder"|"other"|nil kind
---@return integer|string size_or_why
function files.kind(path) end

---The absolute path, with links followed.
---@param path string
---@return string? real
---@return string? why
function files.real_path(path) end

---A file held inside the executable, such as "sans.ttf" or "mono.ttf".
---@param name string
---@return string? bytes
function files.embedded(name) end

---The names of the files held inside the executable.
---@return string[]
function files.embedded_names() end

return files
