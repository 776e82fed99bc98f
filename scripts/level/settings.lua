-- The keywords that describe a level as a whole.

local MOST_LIT = 1e9 -- baking takes time in proportion
local MOST_LAMPS = 4096

---@class Lamp
---@field x number
---@field y number
---@field z number
---@field reach number
---@field colour? integer default white
---@field brightness? number default 1

---@type Keyword[]
return {
  {
    name = "name",
    literal = math.huge,
    arguments = "TITLE:word ...",
    help = "The level's title",
    read = function(sheet, line)
      sheet.name = table.concat(line, " ", 2, line.count)
    end,
  },
  {
    name = "start",
    arguments = "X Y Z [YAW]",
    help = "Where the player's feet start, and the bearing they face",
    read = function(sheet, line, x, y, z, yaw)
      sheet.start = {
        x = x,
        y = y,
        z = z,
        yaw = yaw or 0.0,
        file = line.file,
        line = line.number,
        via = line.via or nil,
      }
    end,
  },
  {
    name = "view",
    repeats = true,
    arguments = "NAME:name X Y Z [YAW [PITCH:-60..60]]",
    help = "A named place for the eye, for pictures of the level",
    read = function(sheet, _, name, x, y, z, yaw, pitch)
      local view = { name = name, x = x, y = y, z = z, yaw = yaw or 0.0, pitch = pitch or 0.0 }
      sheet.views[#sheet.views + 1] = view
    end,
  },
  {
    name = "sky",
    arguments = "MATERIAL:material [REPEATS:size [HORIZON]]",
    help = "What shows where nothing else does, and on faces of the material `sky`. An image goes "
      .. "REPEATS times round the compass, with its row HORIZON level with the eye",
    read = function(sheet, _, material, repeats, horizon)
      sheet.sky = { material = material, repeats = repeats, horizon = horizon }
    end,
  },
  {
    name = "fog",
    arguments = "COLOUR:colour NEAR:0..1000000 FAR:size",
    help = "Fog that begins NEAR units away and hides everything at FAR",
    read = function(sheet, line, colour, near, far)
      if far <= near then
        return line:error(4, "FAR must be more than NEAR")
      end
      sheet.fog = { colour = colour, near = near, far = far }
    end,
  },
  {
    name = "sun",
    arguments = "BEARING [STRENGTH:0..1]",
    help = "Shades faces that turn away from BEARING. The default is `sun 135 0.35`",
    read = function(sheet, _, bearing, strength)
      sheet.sun = { bearing = bearing, strength = strength or 0.35 }
    end,
  },
  {
    name = "ambient",
    arguments = "LEVEL:-1..4",
    help = "The light of entries that set none. The default is 1",
    read = function(sheet, _, level)
      sheet.ambient = level
    end,
  },
  {
    name = "lantern",
    arguments = "REACH:size [MOST:0..4]",
    help = "Light carried by the eye: adds REACH divided by a face's distance, but at most MOST",
    read = function(sheet, _, reach, most)
      sheet.lantern = { reach = reach, most = most or 1.0 }
    end,
  },
  {
    name = "lamp",
    repeats = true,
    arguments = "X Y Z REACH:1..4096 [COLOUR:colour [BRIGHTNESS:0..4]]",
    help = "A point of light that fades to nothing at REACH, is blocked by the solid, "
      .. "and adds to the entries' own light",
    read = function(sheet, line, x, y, z, reach, colour, brightness)
      if #sheet.lamps == MOST_LAMPS then
        return line:error(1, ("a level may have at most %d lamps"):format(MOST_LAMPS))
      elseif sheet.lit + reach ^ 2 > MOST_LIT then
        return line:error(
          5,
          "the lamps reach too far: the squares of their reaches may add up to "
            .. "1,000,000,000, as with 4,000 of reach 500"
        )
      end
      sheet.lit = sheet.lit + reach ^ 2
      local lamp = { x = x, y = y, z = z, reach = reach, colour = colour, brightness = brightness }
      lamp.file, lamp.line, lamp.column = line.file, line.number, line:column(1)
      lamp.via = line.via or nil
      sheet.lamps[#sheet.lamps + 1] = lamp
    end,
  },
  {
    name = "glow",
    repeats = true,
    arguments = "MATERIAL:material [AMOUNT:0..4]",
    help = "The least light that a material is shown with. AMOUNT is 1 unless given",
    read = function(sheet, _, material, amount)
      sheet.glow[material.name:lower()] = amount or 1.0
    end,
  },
}
