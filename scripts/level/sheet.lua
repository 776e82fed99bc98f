-- Reads a block sheet, the only description of a level.

local keywords = require("level.keywords")
local shapes = require("level.shapes")
local terrain = require("level.terrain")

---A part of a side with a material of its own.
---@class Band
---@field material Ref
---@field u? number texels added across
---@field v? number texels added down
---@field bottom? number
---@field top? number

---@class Entry
---@field kind string "block", "carve", "pane", or a kind that a script added
---@field index integer its place in `sheet.entries`
---@field name? string
---@field file string
---@field line integer
---@field column integer
---@field bottom number
---@field top number
---@field rings Ring[] the outline, then the holes
---@field west number
---@field north number
---@field east number
---@field south number
---@field materials table<string, Ref> by keyword: faces, sides, north, top, front...
---@field edges? table<integer, Band[]> by edge number, or 0 for all the rest; a later band wins
---@field light? number
---@field tint? integer
---@field offset? {u: number, v: number} texels added
---@field scale? {u: number, v: number} units a texel
---@field clear? boolean it is see-through
---@field opacity? number
---@field blend? string
---@field moves? any it is a door or lift, and no part of the static solid
---@field ramp? Ramp its top slopes, and it is no part of the static solid
---@field solid boolean false if it is only drawn
---@field properties table<string, any>
---@field frame? Placing where its prefab stands; compass materials are as the prefab sees them
---@field via? string the lines that placed it, for messages
---@field draft? Draft only while it is being read

---@class Spawn
---@field type string in lower case
---@field x number
---@field y number
---@field z number
---@field yaw number
---@field name? string
---@field properties table<string, any>
---@field file string
---@field line integer
---@field column integer
---@field via? string

---@class Sheet
---@field file string
---@field name string
---@field start? {x: number, y: number, z: number, yaw: number, file: string, line: integer}
---@field entries Entry[] blocks, carves and panes, in the order they apply
---@field others table<string, Entry[]> entries of the kinds that scripts added, by kind
---@field terrain? Terrain it is among the entries too
---@field spawns Spawn[]
---@field views {name: string, x: number, y: number, z: number, yaw: number, pitch: number}[]
---@field sky? {material: Ref, repeats?: number, horizon?: number}
---@field fog? {colour: integer, near: number, far: number}
---@field sun? {bearing: number, strength: number}
---@field ambient? number
---@field lamps Lamp[]
---@field lit number the sum of the squares of their reaches
---@field points integer in all its outlines
---@field lantern? {reach: number, most: number}
---@field included table<string, string> each sheet it includes and terrain image it uses, by path
---@field glow table<string, number> by material name, in lower case
---@field properties table<string, any> for the keywords that scripts add

local sheet = {}

---Reads a sheet. Entries with errors are reported and left out.
---@param text string
---@param file string its name in messages
---@param problems Problems
---@param asked? Ref[] gets every material that is named, even by an entry with errors
---@return Sheet
function sheet.read(text, file, problems, asked)
  local result = {
    file = file,
    name = file:match("[^/]*$"):gsub("%.[^.]*$", ""),
    entries = {},
    others = {},
    spawns = {},
    views = {},
    lamps = {},
    lit = 0,
    points = 0,
    glow = {},
    included = {},
    properties = {},
  }
  local whole = keywords.grammar:read(text, file, problems, result, asked)
  if not whole or result.points > shapes.MOST_POINTS then
    result.entries, result.others, result.spawns, result.lamps = {}, {}, {}, {}
    result.terrain = nil -- a runaway is not worth building
  end
  terrain.settle(result)
  return result
end

return sheet
