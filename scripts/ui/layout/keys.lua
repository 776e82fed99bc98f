-- Tables of KEY=value lines (Assets.txt, GameStrings.txt), merged by key across every module.
local assets = require("module.assets")

---@class Keys
---@field file string what such a file is called
---@field names string[] as typed
---@field private entries table<string, string>
local Keys = {}
Keys.__index = Keys

local function normal(key)
  return (key:lower():gsub("\\", "/"))
end

local function trimmed(text)
  return text:match("^%s*(.*%S)") or ""
end

---Reads every mounted copy of a file. A later module's key replaces an earlier one's.
---@param file string
---@param folders string[] where in a module it may be, each empty or ending in a slash
---@param problems Problems
---@return Keys
function Keys.read(file, folders, problems)
  local self = setmetatable({ file = file, names = {}, entries = {} }, Keys)
  local copies = {}
  for _, folder in ipairs(folders) do
    for _, copy in ipairs(assets.read_all(folder .. file)) do
      copies[#copies + 1] = { copy = copy, order = #copies }
    end
  end
  table.sort(copies, function(a, b)
    return a.copy.rank < b.copy.rank or (a.copy.rank == b.copy.rank and a.order < b.order)
  end)
  for _, item in ipairs(copies) do
    self:add(item.copy.bytes, item.copy.shown, problems)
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
    key = key and trimmed(key)
    if key and key:sub(1, 2) ~= "//" then
      self.entries[normal(key)], self.names[#self.names + 1] = trimmed(value), key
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
