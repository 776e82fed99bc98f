---What surfaces are made of.
local colour = require("tools.textures.colour")

---For a point of a solid, another finish to show, and a factor for its brightness.
---@alias FigurePaint fun(x: number, y: number, z: number): Finish?, number?

---@class FinishOptions
---@field metal? number 0 to 1: how much it mirrors the sky
---@field gloss? number 0 to 1
---@field wear? number how mottled it is
---@field glow? number it needs no light, and is this much whiter where it faces the viewer
---@field team? boolean it belongs to the team-colour layer
---@field paint? FigurePaint

---@class Finish: FinishOptions
---@field [integer] number red, green and blue
---@field metal number
---@field gloss number
---@field wear number

local finishes = {}

---@param hex integer 0xRRGGBB
---@param options? FinishOptions
---@return Finish
function finishes.new(hex, options)
  local finish = { metal = 0, gloss = 0.15, wear = 0.05, table.unpack(colour.hex(hex)) }
  for key, value in pairs(options or {}) do
    finish[key] = value
  end
  return finish
end

---A copy of a finish, with a pattern on it.
---@param base Finish
---@param paint FigurePaint
---@return Finish
function finishes.painted(base, paint)
  return setmetatable({ paint = paint }, { __index = base })
end

local new = finishes.new
finishes.brass = new(0xD09A40, { metal = 0.85, gloss = 0.7, wear = 0.07 })
finishes.gold = new(0xFFC848, { metal = 0.9, gloss = 0.9, wear = 0.02 })
finishes.copper = new(0xC46A3C, { metal = 0.75, gloss = 0.6, wear = 0.08 })
finishes.steel = new(0xB4BECC, { metal = 0.9, gloss = 0.8 })
finishes.iron = new(0x4A505C, { metal = 0.6, gloss = 0.5, wear = 0.09 })
finishes.soot = new(0x16141A, { gloss = 0 })
finishes.verdigris = new(0x3E8C80, { metal = 0.3, gloss = 0.45, wear = 0.12 })
finishes.marble = new(0xE2D8C0, { wear = 0.05 })
finishes.leather = new(0x6A4026, { gloss = 0.3, wear = 0.08 })
finishes.crimson = new(0xB0222C)
finishes.team = new(0xE0E0E0, { gloss = 0.4, team = true })
finishes.rune = new(0x28D8E0, { glow = 0.6, wear = 0 })
finishes.ember = new(0xFF7A1C, { glow = 0.5, wear = 0 })
finishes.arcane = new(0xC050FF, { glow = 0.6, wear = 0 })
finishes.oak = new(0x8A5A30, {
  gloss = 0.3,
  paint = function(x, y, z)
    return nil, 0.9 + 0.12 * math.sin((x + z * 0.7) * 7 + math.sin(y * 0.6 + z) * 2.5)
  end,
})

return finishes
