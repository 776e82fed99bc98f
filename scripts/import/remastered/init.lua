-- Imports StarCraft Remastered art: `.anim` sprites and `.dds.vr4` terrain tiles.

local Source = require("import.remastered.source")

local remastered = {}

---@param file string
---@param bytes string
---@return boolean
function remastered.is_anim(file, bytes)
  return bytes:find("^ANIM[\1\2\4][\1\2]") ~= nil or file:lower():find("%.anim$") ~= nil
end

---@param file string
---@param bytes string
---@return boolean
function remastered.recognises(file, bytes)
  return remastered.is_anim(file, bytes) or file:lower():find("%.vr4$") ~= nil
end

---@param file string
---@param bytes string
---@param output Output
---@param sprite? integer the one to take from a `.anim` file of many
function remastered.import(file, bytes, output, sprite)
  local source = Source.new(file, bytes)
  if remastered.is_anim(file, bytes) then
    require("import.remastered.sprites").import(source, output, sprite)
  else
    require("import.remastered.tiles").import(source, output)
  end
end

return remastered
