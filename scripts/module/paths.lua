-- Paths inside a module, and the user's own folders.
local paths = {}

---Puts a path in its one spelling: forward slashes, no "." and no "..".
---@param path string
---@return string? clean Nil if the path is absolute or leads out of its root.
function paths.clean(path)
  if path:find("^[/\\]") or path:find("%c") then
    return nil
  end
  local parts = {}
  for part in path:gmatch("[^/\\]+") do
    if part == ".." then
      if not table.remove(parts) then
        return nil
      end
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, "/")
end

---A path as it would be typed in a shell.
---@param path string
---@return string
function paths.typed(path)
  return path:find("[^%w_./-]") and "'" .. path:gsub("'", "'\\''") .. "'" or path
end

---@param folder string Empty for the root or the working folder.
---@param name string
---@return string
function paths.join(folder, name)
  if folder == "" or name == "" then
    return folder .. name
  end
  return (folder == "/" and "" or folder) .. "/" .. name
end

---@param path string
---@return string folder
---@return string name
function paths.split(path)
  local folder, name = path:match("^(.*)/([^/]*)$")
  return folder == "" and "/" or folder or "", name or path
end

-- macOS stores an accented letter as the plain letter and then the accent.
local COMPOSED = {}
for accent, letters in pairs({
  ["\u{300}"] = "aàeèiìoòuù",
  ["\u{301}"] = "aáeéiíoóuúyý",
  ["\u{302}"] = "aâeêiîoôuû",
  ["\u{303}"] = "aãnñoõ",
  ["\u{308}"] = "aäeëiïoöuüyÿ",
  ["\u{30A}"] = "aå",
  ["\u{327}"] = "cç",
}) do
  for plain, composed in letters:gmatch("([a-z])([^a-z]+)") do
    COMPOSED[plain .. accent] = composed
  end
end

-- Latin, Greek and Cyrillic capitals: first, last, step, and the distance to the small letter.
local SMALL = {}
for _, run in ipairs({
  { 0xC0, 0xDE, 1, 32 },
  { 0x100, 0x136, 2, 1 },
  { 0x139, 0x147, 2, 1 },
  { 0x14A, 0x176, 2, 1 },
  { 0x179, 0x17D, 2, 1 },
  { 0x391, 0x3A9, 1, 32 },
  { 0x400, 0x40F, 1, 80 },
  { 0x410, 0x42F, 1, 32 },
}) do
  for capital = run[1], run[2], run[3] do
    SMALL[utf8.char(capital)] = utf8.char(capital + run[4])
  end
end

---What two names that differ only in letter case have in common.
---@param name string
---@return string
function paths.fold(name)
  name = name:lower()
  if name:find("[\x80-\xFF]") then
    name = name:gsub("[\xC3-\xD0].", SMALL):gsub("[a-z]\xCC.", COMPOSED)
  end
  return name
end

local LITTER = {
  "^%.", -- hidden
  "~$",
  "^#.*#$",
  "%.sw[a-p]$",
  "%.bak$",
  "%.orig$",
  "%.tmp$",
  "^__macosx$",
  "^thumbs%.db$",
  "^desktop%.ini$",
}

---Whether a file or folder of this name is an editor's or a system's, and no part of a module.
---@param name string
---@return boolean
function paths.is_litter(name)
  name = name:lower()
  for _, pattern in ipairs(LITTER) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

---@param variable string
---@param default string
---@return string
local function user_folder(variable, default)
  local home = os.getenv(variable) or ""
  return (home ~= "" and home or (os.getenv("HOME") or ".") .. default) .. "/colonnade/"
end

---A place in the user's own data, such as "mods".
---@param path string
---@return string
function paths.user_data(path)
  return user_folder("XDG_DATA_HOME", "/.local/share") .. path
end

---A place among the user's own settings.
---@param path string
---@return string
function paths.user_config(path)
  return user_folder("XDG_CONFIG_HOME", "/.config") .. path
end

return paths
