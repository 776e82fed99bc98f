-- The module that an importer makes. It is gathered in memory, so a failed import leaves nothing.

local failure = require("module.failure")
local files = require("host.files")
local folders = require("module.folder")

---@class Output
---@field folder string
---@field levels string[] the first is the one that the module starts in
---@field private paths string[]
---@field private contents table<string, string>
---@field private omissions string[]
---@field private counts table<string, integer>
local Output = {}
Output.__index = Output

local output = {}

---Refuses a folder that has anything in it.
---@param folder string
---@return Output
function output.new(folder)
  local kind = files.kind(folder)
  if kind and (kind ~= "folder" or #failure.check(files.list(folder)) > 0) then
    failure.raise(folder .. ": error: this already exists; import into a new or empty folder")
  end
  local fields = { levels = {}, paths = {}, contents = {}, omissions = {}, counts = {} }
  fields.folder = folder:gsub("(.)/+$", "%1")
  return setmetatable(fields, Output)
end

---A number as a sheet writes it: to a ten-thousandth, with no needless digits.
---@param value number
---@return string
function output.number(value)
  return tostring(math.tointeger(value) or ("%.4f"):format(value):gsub("%.?0+$", ""))
end

---A file's or folder's name, fit to name a module or a level.
---@param path string
---@return string
function output.name_from(path)
  local name = path:match("([^/]*)/*$"):gsub("(.)%.%w+$", "%1"):lower():gsub("[^%w_-]+", "_")
  return name:find("^%w") and name or "imported"
end

---@param path string inside the module
---@param bytes string
function Output:add(path, bytes)
  if not self.contents[path] then
    self.paths[#self.paths + 1] = path
  end
  self.contents[path] = bytes
end

---@param path string
---@return boolean
function Output:has(path)
  return self.contents[path] ~= nil
end

---@param name string
---@param lines string[]
function Output:add_level(name, lines)
  self.levels[#self.levels + 1] = name
  self:add("levels/" .. name .. ".sheet", table.concat(lines, "\n") .. "\n")
end

---Counts more of something that could not be carried over.
---@param what string in the plural
---@param count? integer 1 if left out
function Output:omit(what, count)
  if count == 0 then
    return
  elseif not self.counts[what] then
    self.omissions[#self.omissions + 1] = what
  end
  self.counts[what] = (self.counts[what] or 0) + (count or 1)
end

---Writes the module, with its manifest last, and says what was made and what was left out.
function Output:write()
  local manifest = "return { name = %q, level = %q }\n"
  self:add("mod.lua", manifest:format(output.name_from(self.folder), self.levels[1]))
  folders.fill(self.folder, self.paths, self.contents)
  if #self.omissions > 0 then
    table.sort(self.omissions)
    print("Not carried over:")
  end
  for _, what in ipairs(self.omissions) do
    print(("%7d  %s"):format(self.counts[what], what))
  end
  local levels = #self.levels == 1 and "1 level" or #self.levels .. " levels"
  local word = require("module.paths").typed(self.folder)
  print(("Wrote %s to %s. Play it with: colonnade %s"):format(levels, self.folder, word))
end

return output
