---@meta host.zip

---Zip files, for the engine alone.
---@class host.zip
local zip = {}

---@class Archive
local Archive = {}

---Opens a zip, which may follow other data such as an executable. Refuses one past the limits.
---@param path string
---@return Archive? archive
---@return string[]|string names_or_why The entries' names, as stored.
function zip.open(path) end

---Expands one entry and checks its checksum.
---@param index integer The entry's place among the names.
---@return string? bytes
---@return string? why
function Archive:read(index) end

---@class ZipWriter
local ZipWriter = {}

---Starts a zip at the end of a file that exists.
---@param path string
---@return ZipWriter? writer
---@return string? why
function zip.append(path) end

---Adds a file, with a fixed date and mode.
---@param name string
---@param bytes string
---@return true? done
---@return string? why
function ZipWriter:add(name, bytes) end

---Finishes the zip.
---@return boolean written
function ZipWriter:close() end

return zip
