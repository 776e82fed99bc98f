-- The keywords that say how an entry looks.

local footprint = require("level.footprint")

local SURFACE = { "surface" }
local LIT = { "surface", "terrain" }
local LOOSE = { "block", "pane" }

-- stylua: ignore
local BLENDS = {
  alpha = true, add = true, screen = true, multiply = true, overlay = true, hardlight = true,
  dodge = true, average = true,
}

---@param name string
---@param on string[]
---@param help string
---@return Keyword
local function face(name, on, help)
  return {
    name = name,
    on = on,
    arguments = "MATERIAL:material",
    help = help,
    read = function(entry, _, material)
      entry.materials[name] = material
    end,
  }
end

---@type Keyword[]
return {
  face("faces", SURFACE, "Every face"),
  face("sides", SURFACE, "Every upright face"),
  face("north", SURFACE, "The sides that face most nearly north; a carve's north wall"),
  face("south", SURFACE, "Likewise, south"),
  face("east", SURFACE, "Likewise, east"),
  face("west", SURFACE, "Likewise, west"),
  face("top", { "block", "carve" }, "A block's top; a carve's ceiling"),
  face("bottom", { "block", "carve" }, "A block's underside; a carve's floor"),
  face("front", { "pane" }, "The side of a pane on your left as you follow its points"),
  face("back", { "pane" }, "The other side of a pane"),
  {
    name = "edge",
    on = SURFACE,
    repeats = true,
    arguments = "EDGE:edges MATERIAL:material [offset U V] [y BOTTOM TOP]",
    help = "The side along one edge, or the band of it between two heights. A later line wins. "
      .. "The edge `all` is each one that has no line of its own",
    read = function(entry, line, edge, material, u, v, bottom, top)
      if top and top <= bottom then
        return line:error(line.count, "the band's top must be above its bottom")
      end
      footprint.use_edge(entry, line, edge)
      local edges = entry.edges or {}
      local band = top and { material = material, u = u, v = v, bottom = bottom, top = top }
        or { material = material, u = u, v = v } -- half the size, and most are like this
      local bands = edges[edge]
      if bands then
        bands[#bands + 1] = band
      else
        entry.edges, edges[edge] = edges, { band }
      end
    end,
  },
  {
    name = "offset",
    on = SURFACE,
    arguments = "U V",
    help = "Slides its textures by this many texels, left and up",
    read = function(entry, _, u, v)
      entry.offset = { u = u, v = v }
    end,
  },
  {
    name = "scale",
    on = SURFACE,
    arguments = "U:0.001..10000 [V:0.001..10000]",
    help = "How many units a texel covers, across and down",
    read = function(entry, _, u, v)
      entry.scale = { u = u, v = v or u }
    end,
  },
  {
    name = "light",
    on = LIT,
    arguments = "LEVEL:-1..4",
    help = "How bright its faces are: 1 is full light, and below 0 even a `lantern` is dimmed",
    read = function(entry, _, level)
      entry.light = level
    end,
  },
  {
    name = "tint",
    on = LIT,
    arguments = "COLOUR:colour",
    help = "The colour of the light on its faces",
    read = function(entry, _, colour)
      entry.tint = colour
    end,
  },
  {
    name = "clear",
    on = LOOSE,
    arguments = "[OPACITY:0..1]",
    help = "Makes it see-through, by its texture's alpha times OPACITY",
    read = function(entry, _, opacity)
      entry.clear, entry.opacity = true, opacity
    end,
  },
  {
    name = "blend",
    on = LOOSE,
    arguments = "MODE:word",
    help = "Makes it see-through, and mixes it with what is behind by `alpha`, `add`, `screen`, "
      .. "`multiply`, `overlay`, `hardlight`, `dodge` or `average`",
    read = function(entry, line, mode)
      if not BLENDS[mode:lower()] then
        local modes = "alpha, add, screen, multiply, overlay, hardlight, dodge or average"
        return line:error(2, "MODE must be " .. modes)
      end
      entry.clear, entry.blend = true, mode:lower()
    end,
  },
  {
    name = "solid",
    on = LOOSE,
    arguments = "[ON:switch]",
    help = "Whether it stops bodies. Blocks do and panes do not, unless this says otherwise",
    read = function(entry, _, on)
      entry.solid = on ~= false
    end,
  },
}
