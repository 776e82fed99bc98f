---Walls, pavements and roofs: pieces with chipped edges, bedded in mortar.
local colour = require("tools.textures.colour")
local maths = require("maths")
local noise = require("tools.textures.noise")
local patterns = require("tools.textures.patterns")
local relief = require("tools.textures.relief")

local hash, step = noise.hash, noise.step
local recipes = {}

---@class Masonry
---@field seed integer
---@field size integer
---@field pattern Pattern
---@field ramp ColourRamp
---@field mortar integer its colour
---@field joint number half the mortar's width
---@field bevel number how far in from its edge a piece is rounded
---@field depth number how far a piece stands out
---@field chips number how ragged the edges are
---@field rough number how uneven the faces are
---@field variety number how much the pieces differ in colour
---@field moss number 0 to 1
---@field streaks? number rain stains, for walls

---@param style Masonry
---@return Texture
local function lay(style)
  local seed, size = style.seed, style.size
  local field, n = noise.fields(seed, size, size), size // 64
  local chips, face, grain =
    field(5 * n, 5 * n, 3), field(3 * n, 4 * n, 4), field(32 * n, 32 * n, 1)
  local damp, rain, veins = field(n, n, 5, 0.7), field(7 * n, n, 3), field(n, n, 5)
  local mortar = colour.hex(style.mortar)
  return relief.render(size, size, function(x, y)
    local edge, piece, u, v = style.pattern(x + 0.5, y + 0.5)
    -- Each piece shows its own part of the noise, so that no marking runs on into the next.
    local px, py = x + hash(seed, piece, 3) * size, y + hash(seed, piece, 4) * size
    local lumps, speck = face(px, py), grain(x, y)
    edge = edge - style.joint - math.max(0, chips(px, py) + 0.1) ^ 2 * style.chips
    local rise = math.sin(maths.clamp(edge / style.bevel, 0, 1) * math.pi / 2)
    local tilt = (u * (hash(seed, piece, 5) - 0.5) + v * (hash(seed, piece, 6) - 0.5)) * 0.07
    local flaked = step(0.1, 0.25, lumps) * 0.55 + lumps * 0.9
    local crack = hash(seed, piece, 7) < 0.2 and step(0.035, 0, math.abs(veins(px, py))) or 0
    local height = rise * (style.depth + (flaked + tilt * 2) * style.rough - crack) + speck * 0.2
    local shade = 0.55 + (hash(seed, piece) - 0.5) * style.variety + lumps * 0.11 + speck * 0.06
    local stone = style.ramp(shade + damp(x, y) * 0.1) * (1 - crack * 0.3)
    stone = stone * (1 - step(0, 0.9, rain(x, y)) * (style.streaks or 0))
    stone = (mortar * (1 + speck * 0.25)):mix(stone, edge + 0.5)
    local growth = damp(x, y) * 0.7 + speck * 0.2 + step(5, -1, edge) * 0.5 + style.moss - 1
    return stone:mix(colour.leaf(0.42 + speck * 0.25 + lumps * 0.2), growth * 2.5), height, 0.12
  end)
end

---@param base table
---@param changes table
---@return Masonry
local function like(base, changes)
  return setmetatable(changes, { __index = base })
end

local ASHLAR = {
  seed = 3,
  size = 256,
  pattern = patterns.courses(3, 256, { 36, 28, 32, 32, 26, 38, 30, 34 }, 4, 0.55, 3),
  ramp = colour.sandstone,
  mortar = 0x74675A,
  joint = 0.7,
  bevel = 3,
  depth = 2,
  chips = 4,
  rough = 0.8,
  variety = 0.5,
  moss = 0.05,
  streaks = 0.16,
}

function recipes.stone()
  return lay(ASHLAR)
end

function recipes.stone_dark()
  return lay(like(ASHLAR, {
    seed = 8,
    pattern = patterns.courses(8, 256, { 48, 38, 42, 46, 36, 46 }, 4, 0.7, 8),
    ramp = colour.granite,
    mortar = 0x45443F,
    bevel = 7,
    depth = 4,
    rough = 1.6,
    moss = 0.5,
  }))
end

function recipes.brick()
  local rows = {}
  for i = 1, 16 do
    rows[i] = 16
  end
  return lay(like(ASHLAR, {
    seed = 12,
    pattern = patterns.courses(12, 256, rows, 6, 0.12, 2),
    ramp = colour.clay,
    mortar = 0x9C8C76,
    joint = 1,
    bevel = 2,
    depth = 1.6,
    chips = 2.5,
    variety = 0.65,
    moss = 0,
  }))
end

local PAVING = like(ASHLAR, { ramp = colour.paving, mortar = 0x4E483C, streaks = 0 })

function recipes.cobbles()
  return lay(like(PAVING, {
    seed = 21,
    pattern = patterns.cells(21, 256, 10, 12, 1.6),
    joint = 0.3,
    bevel = 7,
    depth = 3,
    chips = 1,
    rough = 0.5,
    variety = 0.8,
    moss = 0.35,
  }))
end

function recipes.flagstone()
  return lay(like(PAVING, {
    seed = 27,
    pattern = patterns.courses(27, 256, { 72, 56, 68, 60 }, 3, 0.6, 4),
    ramp = colour.ramp(0x827C74, 0xA59A88, 0xBCAD94, 0xCDBEA0),
    variety = 0.6,
    moss = 0.33,
  }))
end

function recipes.rock()
  return lay(like(ASHLAR, {
    seed = 31,
    pattern = patterns.cells(31, 256, 4, 6, 1),
    ramp = colour.granite,
    mortar = 0x34353A,
    joint = -0.5,
    bevel = 12,
    depth = 6,
    chips = 6,
    rough = 3,
    variety = 0.35,
    moss = 0.3,
  }))
end

---Polished squares of pale and green marble.
function recipes.tiles()
  local field = noise.fields(35, 128, 128)
  local veins, cloud = field(2, 3, 5), field(4, 4, 4)
  return relief.render(128, 128, function(x, y)
    local a, b = x + y + 1, x - y
    local piece = a // 64 % 2 ~= b // 64 % 2
    local edge = math.min(math.abs(patterns.wrap(a, 64)), math.abs(patterns.wrap(b, 64)))
    local vein = step(0.09, 0, math.abs(veins(x + (piece and 40 or 0), y)))
    local marble = piece and colour.limestone(0.55 + cloud(x, y) * 0.15 - vein * 0.22)
      or colour.slate(0.3 + cloud(x, y) * 0.15 + vein * 0.28)
    return marble * (edge < 1 and 0.55 or 1), math.min(edge, 2) * 0.4, 0.4
  end)
end

---Overlapping slates with round ends.
function recipes.roof()
  local stain = noise.fields(41, 128, 128)(4, 2, 5, 0.7)
  return relief.render(128, 128, function(x, y)
    local row = y // 16
    local u, v = (x + row % 2 * 8) % 16 - 7.5, y % 16
    if v > 8 and patterns.length(u, v - 8) > 8 then
      row, v = row + 1, v - 16
    end
    local along = x + row % 2 * 8
    local shade = 0.3 + hash(41, row % 8, along // 16 % 8) * 0.35 + stain(x, y) * 0.18 + v * 0.012
    return colour.slate(shade), (v + 8) * 0.2 - step(6, 8, math.abs(along % 16 - 7.5)), 0.25
  end)
end

---A cone of slates with a gilded tip, for a billboard on a round tower.
function recipes.spire()
  return relief.render(192, 240, function(x, y)
    local u, down = x - 95.5, (y - 22) / 218
    local radius = 95 * math.max(down, 0) ^ 1.2 + 1.5
    local tip = patterns.stud(u, y - 14, 5.5) or y < 32 and patterns.stud(u, 0, 2 + y // 24 * 2)
    if tip then
      return colour.gold(0.6), tip, 0.8
    elseif math.abs(u) > radius then
      return nil
    end
    local around = math.asin(u / radius)
    local course = (y + math.cos(around) * radius * 0.12) / 10
    local row = math.floor(course)
    local slate = around * (row * 0.36 + 0.4) + row % 2 / 2
    local edge = step(0.25, 0.5, math.abs(slate % 1 - 0.5))
    local shade = 0.42 + hash(43, row, math.floor(slate)) * 0.25 - u / radius * 0.3
    return colour.slate(shade - edge * 0.12), course % 1 * 2.2 * (1 - edge * 0.6), 0.25
  end)
end

function recipes.plaster()
  local field = noise.fields(45, 128, 128)
  local trowel, stain, grain = field(6, 8, 3), field(4, 2, 5, 0.65), field(64, 64, 1)
  return relief.render(128, 128, function(x, y)
    local height = step(-0.1, 0.2, trowel(x, y)) * 0.3 + grain(x, y) * 0.12
    return colour.limestone(0.6 + stain(x, y) * 0.13):mix(colour.sandstone(0.8), 0.35), height
  end)
end

return recipes
