-- The container of Doom's data: a list of named lumps.

local failure = require("module.failure")

---@class Lump
---@field name string in upper case
---@field file string
---@field index integer its place in `Wad.lumps`
---@field size integer
---@field private offset integer
---@field private source string
local Lump = {}
Lump.__index = Lump

---@class Wad
---@field lumps Lump[] of every file added, in order
---@field named table<string, Lump> the last of each name
local Wad = {}
Wad.__index = Wad

local wad = {}

---Tidies an eight-byte name.
---@param raw string
---@return string
function wad.name(raw)
  return (raw:match("^[^\0]*"):upper():gsub("[^!-~]", "?"))
end

---Stops the import, naming this lump.
---@param why string
function Lump:fail(why)
  failure.raise(("%s: error: lump %s %s"):format(self.file, self.name, why))
end

---@return string
function Lump:bytes()
  return self.source:sub(self.offset + 1, self.offset + self.size)
end

---As `string.unpack`, from an offset counted from 0.
---@param format string
---@param offset integer
---@return any ...
function Lump:unpack(format, offset)
  if offset < 0 or offset + format:packsize() > self.size then
    self:fail("is cut short or damaged: it points beyond its end")
  end
  return format:unpack(self.source, self.offset + offset + 1)
end

---Reads a lump that is an array of records.
---@generic T
---@param format string
---@param make fun(...): T gets each record's fields
---@return T[]
function Lump:records(format, make)
  local size, records = format:packsize(), {}
  if self.size % size ~= 0 then
    self:fail(("is damaged: its %d bytes are not whole records of %d"):format(self.size, size))
  end
  for index = 1, self.size // size do
    records[index] = make(format:unpack(self.source, self.offset + (index - 1) * size + 1))
  end
  return records
end

---@return Wad
function wad.new()
  return setmetatable({ lumps = {}, named = {} }, Wad)
end

---@param bytes string
---@return boolean
function wad.is_wad(bytes)
  return bytes:find("^[IP]WAD") ~= nil
end

---Adds a file's lumps, which override earlier ones.
---@param file string
---@param bytes string
function Wad:add(file, bytes)
  if not wad.is_wad(bytes) or #bytes < 12 then
    failure.raise(file .. ": error: this is not a WAD, or its header is cut short")
  end
  local count, directory = ("<I4I4"):unpack(bytes, 5)
  if directory + count * 16 > #bytes then
    local why = "%s: error: the file is cut short: its directory of lumps ends at byte %d of %d"
    failure.raise(why:format(file, directory + count * 16, #bytes))
  end
  for entry = 0, count - 1 do
    local offset, size, name = ("<I4I4c8"):unpack(bytes, directory + entry * 16 + 1)
    local lump =
      { name = wad.name(name), file = file, offset = offset, size = size, source = bytes }
    setmetatable(lump, Lump)
    if size > 0 and offset + size > #bytes then
      lump:fail(("is cut short: it ends at byte %d of %d"):format(offset + size, #bytes))
    end
    lump.index = #self.lumps + 1
    self.lumps[lump.index], self.named[lump.name] = lump, lump
  end
end

---The lumps between the markers of flats ("F") or sprites ("S"), in order.
---@param letter string
---@return Lump[]
function Wad:section(letter)
  local lumps, inside = {}, false
  for _, lump in ipairs(self.lumps) do
    local marker = lump.name:match("^" .. letter .. letter .. "?_(%u+)$")
    if marker == "START" or marker == "END" then
      inside = marker == "START"
    elseif inside and lump.size > 0 then
      lumps[#lumps + 1] = lump
    end
  end
  return lumps
end

return wad
