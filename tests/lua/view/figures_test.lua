-- Billboards with strips, team colour, emissive layers and shadows, as entities and as figures.
local lu = require("luaunit")
local support = require("support")
local texture = require("host.texture")

local function png(width, height, paint)
  local texels = {}
  for index = 0, width * height - 1 do
    texels[index + 1] = (">I3B"):pack(paint(index % width, index // width))
  end
  return texture.new(width, height, table.concat(texels)):png()
end

local FILM =
  "anim guard\ndirections 32\nstrip\nteam _t\nemissive _e\nshadow 12\noffset 5 14\nframe g"
local SHEET = "sky 0x000000\nblock\nbox -500 -500 1000 1000\ny -9 0\nfaces 0x808080\n"

local function module(script, changes)
  local files = {
    ["mod.lua"] = "return { name = 'm' }",
    ["levels/a.sheet"] = SHEET,
    ["scripts/main.lua"] = "local game = require('game')\n" .. script,
    ["textures/g.film"] = FILM,
    ["textures/g.png"] = png(17 * 16, 16, function(x, y)
      return 0xC0C000 + x // 16 * 8 + x % 16, x % 16 > 2 and y > 1 and 255 or 0
    end),
    ["textures/g_t.png"] = png(17 * 16, 16, function(_, y)
      return y > 7 and 0xFFFFFF or 0, 255
    end),
    ["textures/g_e.png"] = png(17 * 16, 16, function(x, y)
      return 0x200000, x % 16 == 9 and y == 4 and 255 or 0
    end),
  }
  for path, bytes in pairs(changes or {}) do
    files[path] = bytes
  end
  return support.folder(files)
end

local function shot(folder, at, size)
  local path = folder .. "/shot.png"
  local result = support.colonnade({ "shot", folder, "--at", at, "--size", size, "-o", path })
  lu.assertEquals(result.err, "")
  return texture.decode(support.read(path))
end

TestFigures = {}

function TestFigures.test_layers_and_shadow()
  local picture = shot(
    module([[game.on("start", function()
      game.spawn("decoration", { x = 0, y = 0, z = 0, yaw = 180,
        sprite = "guard", team_colour = 0xFF8000 })
    end)]]),
    "0,32,64",
    "128x128"
  )
  -- A texel is a pixel here, and the anchor is at (64, 96).
  lu.assertEquals(picture:pixel(64, 86), 0xC0C005)
  lu.assertEquals(picture:pixel(68, 86), 0xE0C009)
  lu.assertEquals(picture:pixel(64, 92), 0xC06000)
  lu.assertEquals(picture:pixel(64, 97), 0xC06000, "the ground does not hide its feet")
  lu.assertTrue(picture:pixel(59, 96) & 255 < (picture:pixel(40, 96) & 255) * 0.6)
end

function TestFigures.test_a_figure_is_the_picture_that_an_entity_shows()
  local crowd = [[
    local function each(put)
      for i = 0, 63 do put(i % 8 * 24 - 84, i % 3 * 8, i // 8 * -16, i * 17.3) end
    end
  ]]
  local entities = module(crowd .. [[game.on("start", function()
    each(function(x, y, z, yaw)
      game.spawn("decoration", { x = x, y = y, z = z, yaw = yaw,
        sprite = "guard", team_colour = 255 })
    end)
  end)]])
  local figures = module(crowd .. [[game.on("strips", function(array, canvas)
    each(function(x, y, z, yaw)
      canvas.view:figure("guard", nil, 0, 255):draw(array, x, y, z, yaw, 0)
    end)
  end)]])
  local one, other =
    shot(entities, "3.1,60.3,140.7", "512x512"), shot(figures, "3.1,60.3,140.7", "512x512")
  local differing, coloured = 0, 0
  for index = 0, 512 * 512 - 1 do
    local colour = one:pixel(index % 512, index // 512)
    differing = differing + (colour ~= other:pixel(index % 512, index // 512) and 1 or 0)
    coloured = coloured + (colour >> 16 == 0xC0 and 1 or 0)
  end
  lu.assertTrue(coloured > 5000 and differing < 100, differing .. " of " .. coloured)
end

function TestFigures.test_ill_fitting_images_are_errors()
  local dot = texture.colour(0):png()
  for path, message in pairs({
    ["textures/g.png"] = "does not divide into 17 views",
    ["textures/g_t.png"] = "must be 272 x 16",
  }) do
    local result = support.colonnade({ "check", module("", { [path] = dot }) })
    lu.assertStrContains(result.err, "g.film:8:7: error: ")
    lu.assertStrContains(result.err, message)
  end
end

support.run()
