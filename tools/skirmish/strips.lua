---Renders a unit's poses as strips of 17 views, with their layers, Filmation sheet and portrait.
local files = require("host.files")
local joint = require("tools.figures.joint")
local reel = require("tools.figures.reel")
local render = require("tools.figures.render")
local texture = require("host.texture")

local VIEWS, PORTRAIT = 17, 160
local SUFFIXES = { colour = "", team = "_team", lights = "_lights" }

---@class UnitArt
---@field model fun(root: Joint, pose: any)
---@field scale number units a pixel
---@field shadow number
---@field feet? integer the row that it stands on, below its origin; by default near its lowest
---@field states ReelState[]
---@field portrait { span: number, middle: number } the height shown, and that of its middle

---@param art UnitArt
---@param pose any
---@param camera FigureCamera
---@param headings number[]
---@return FigurePicture[]
local function shoot(art, pose, camera, headings)
  local root, pictures = joint.root(1 / camera.scale), {}
  art.model(root, pose)
  for index, heading in ipairs(headings) do
    pictures[index] = render.view(root.figure, camera, heading)
  end
  return pictures
end

---@param pictures FigurePicture[]
---@param layer string
---@return Texture
local function side_by_side(pictures, layer, box)
  local width, height, rows = box.right - box.left, box.bottom - box.top, {}
  for view, picture in ipairs(pictures) do
    local rgba = reel.mount(picture, layer, box):rgba()
    for y = 0, height - 1 do
      rows[y * VIEWS + view] = rgba:sub(y * width * 4 + 1, (y + 1) * width * 4)
    end
  end
  return texture.new(width * VIEWS, height, table.concat(rows))
end

---@param art UnitArt
---@param stem string
---@param images table<string, Texture> added to
local function portray(art, stem, images)
  local scale = art.portrait.span / PORTRAIT
  local camera = { scale = scale, elevation = 16, livery = true }
  local picture = shoot(art, art.states[1][1], camera, { 32 })[1]
  local box = reel.bounds({ picture })
  local left, top =
    -PORTRAIT // 2 - box.left, -math.floor(art.portrait.middle / scale) - PORTRAIT // 2 - box.top
  for layer in pairs(picture.layers) do
    images[stem .. (layer == "livery" and "_team.png" or ".png")] =
      reel.mount(picture, layer, box):crop(left, top, PORTRAIT, PORTRAIT)
  end
end

---@param art UnitArt
---@return fun(module: string, name: string) recipe
return function(art)
  return function(module, name)
    local camera, headings = { scale = art.scale, elevation = 17, team = true, lights = true }, {}
    for view = 1, VIEWS do
      headings[view] = (view - 1) * 360 / 32
    end
    local heading =
      "anim %s\n  directions 32\n  strip\n  team _team\n  emissive _lights\n  scale %g\n  shadow %g"
    local lines, images, taken = { heading:format(name, art.scale, art.shadow) }, {}, {}
    local folder, feet = module .. "/textures/", art.feet
    for _, state in ipairs(art.states) do
      lines[#lines + 1] = ("state %s\n  loop %d\n  delay %d"):format(
        state.name,
        state.loop and 1 or 0,
        state.delay or 10
      )
      for index, pose in ipairs(state) do
        if not taken[pose] then
          local pictures, stem =
            shoot(art, pose, camera, headings), ("%s/%s%d"):format(name, state.name, index - 1)
          local box = reel.bounds(pictures)
          for layer, suffix in pairs(SUFFIXES) do
            images[folder .. stem .. suffix .. ".png"] = side_by_side(pictures, layer, box)
          end
          -- Every pose stands on the same row, so that nothing bobs that was not posed to.
          feet = feet or box.bottom * 2 // 3 - 1
          taken[pose] = ("  offset %d %d\n  frame %s.png"):format(-box.left, feet - box.top, stem)
        end
        lines[#lines + 1] = taken[pose]
      end
    end
    portray(art, folder .. "portraits/" .. name, images)
    reel.save(images)
    assert(files.write(folder .. name .. ".film", table.concat(lines, "\n") .. "\n"))
  end
end
