-- Tables of KEY=value lines (Assets.txt, GameStrings.txt), merged by key across every module.
local assets = require("module.assets")
local values = require("ui.layout.values")

---@class Keys
---@field file string what such a file is called
---@field names string[] as typed
---@field private entries table<string, string>
local Keys = {}
Keys.__index = Keys

local function normal(key)
  return (key:lower():gsub("\\", "/"))
end

---Reads every mounted copy of a file. A later module's key replaces an earlier one's.
---@param file string
---@param folders string[] where in a module it may be, each empty or ending in a slash
---@param problems Problems
---@return Keys
function Keys.read(file, folders, problems)
  local self = setmetatable({ file = file, names = {}, entries = {} }, Keys)
  local function read_from(mount)
    for _, folder in ipairs(folders) do
      if mount:exists(folder .. file) then
        local text, shown = mount:read(folder .. file)
        if not text then
          problems:error(folder .. file, 1, 1, shown)
        end
        self:add(text or "", shown, problems)
      end
    end
  end
  read_from(assets.engine)
  for _, module in ipairs(assets.modules) do
    read_from(module.mount)
  end
  return self
end

---@param text string
---@param shown string the file's name in messages
---@param problems Problems
function Keys:add(text, shown, problems)
  if text:find("\0", 1, true) then
    return problems:error(shown, 1, 1, "this is not UTF-8 text; save it as UTF-8")
  end
  for line in text:gsub("^\u{FEFF}", ""):gmatch("[^\r\n]+") do
    local key, value = line:match("^([^=]*)=(.*)")
    key = values.name.read(key)
    if key and key:sub(1, 2) ~= "//" then
      self.entries[normal(key)], self.names[#self.names + 1] = values.name.read(value) or "", key
    end
  end
end

---Looks up `@Key`; `@@Key` is the same.
---@param reference string
---@return string?
function Keys:get(reference)
  return self.entries[normal(reference:match("^@*(.*)"))]
end

return Keys
