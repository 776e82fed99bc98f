---Renders a model's poses from every side, and writes the images with their Filmation sheet.
local files = require("host.files")
local joint = require("tools.figures.joint")
local render = require("tools.figures.render")
local texture = require("host.texture")

local reel = {}

---@class ReelState
---@field name string
---@field [integer] any a pose for each frame; a pose used again shares its images
---@field delay? integer centiseconds a frame
---@field loop? boolean
---@field next? string

---@class Reel
---@field model fun(root: Joint, pose: any)
---@field camera FigureCamera
---@field states? ReelState[] one still frame if absent
---@field directions? 1|8|32
---@field mirrored? boolean for 8 directions; 32 always are
---@field glow? number
---@field shadow? number the radius of the soft shadow that the engine draws under it
---@field anchor? "centre"|integer the origin, or a row below it; by default the feet

---Saves textures as PNG files of at most 256 colours.
---@param images table<string, Texture> by path
function reel.save(images)
  local quantiser =
    assert(io.popen("xargs -0 pngquant --force --ext .png --nofs --speed 6 --strip", "w"))
  for path, image in pairs(images) do
    assert(files.make_folder(path:match("^(.*)/")))
    assert(files.write(path, image:png()))
    quantiser:write(path, "\0")
  end
  assert(quantiser:close(), "pngquant failed")
end

---One layer of a picture, set in a box that holds it.
---@param picture FigurePicture
---@param box { left: integer, top: integer, right: integer, bottom: integer }
---@return Texture
function reel.mount(picture, layer, box)
  local width, rows = box.right - box.left, {}
  local before, blank = ("\0"):rep(4 * (picture.left - box.left)), ("\0"):rep(4 * width)
  for y = box.top, box.bottom - 1 do
    rows[#rows + 1] = (before .. (picture.layers[layer][y - picture.top + 1] or "") .. blank):sub(
      1,
      4 * width
    )
  end
  return texture.new(width, #rows, table.concat(rows))
end

---@param pictures FigurePicture[]
function reel.bounds(pictures)
  local box = { left = math.huge, top = math.huge, right = -math.huge, bottom = -math.huge }
  for _, picture in ipairs(pictures) do
    box.left, box.top = math.min(box.left, picture.left), math.min(box.top, picture.top)
    box.right = math.max(box.right, picture.left + picture.width)
    box.bottom = math.max(box.bottom, picture.top + picture.height)
  end
  return box
end

---Adds every view and layer of one pose to `images`, and returns the box they share.
---@param subject Reel
local function shoot(subject, pose, stem, images)
  local root, directions, pictures =
    joint.root(1 / subject.camera.scale), subject.directions or 1, {}
  subject.model(root, pose)
  local last = (subject.mirrored or directions == 32) and directions // 2 or directions - 1
  for view = 0, last do
    pictures[view + 1] = render.view(root.figure, subject.camera, view * 360 / directions)
  end
  local box = reel.bounds(pictures)
  for view, picture in ipairs(pictures) do
    for layer in pairs(picture.layers) do
      local path = stem .. (directions > 1 and "_" .. view - 1 or "")
      path = path .. (layer == "colour" and "" or "_" .. layer)
      images[path .. ".png"] = reel.mount(picture, layer, box)
    end
  end
  return box
end

---@param subject Reel
---@return string[]
local function heading_lines(name, subject)
  local lines =
    { "anim " .. name, ("  scale %g"):format(subject.camera.focus and 1 or subject.camera.scale) }
  if subject.directions then
    lines[#lines + 1] = "  directions "
      .. subject.directions
      .. (subject.mirrored and " mirrored" or "")
  end
  lines[#lines + 1] = subject.glow and "  glow " .. subject.glow
  lines[#lines + 1] = subject.shadow and "  shadow " .. subject.shadow
  lines[#lines + 1] = subject.camera.team and "  team _team" or nil
  return lines
end

---Writes FOLDER/NAME.film, and images named FOLDER/NAME/STATE0_VIEW.png; the other layers are
---STATE0_VIEW_team.png and STATE0_VIEW_shadow.png. The first frame's feet set every frame's anchor.
---@param folder string
---@param name string
---@param subject Reel
function reel.write(folder, name, subject)
  local lines, images, taken = heading_lines(name, subject), {}, {}
  local row = subject.anchor == "centre" and 0 or subject.anchor
  for _, state in ipairs(subject.states or { { name = "idle", {} } }) do
    lines[#lines + 1] = "state " .. state.name
    lines[#lines + 1] = state.loop and "  loop 1" or nil
    lines[#lines + 1] = state.next and "  next " .. state.next
    lines[#lines + 1] = "  delay " .. (state.delay or 10)
    for i, pose in ipairs(state) do
      if not taken[pose] then
        local stem = ("%s/%s%d"):format(name, state.name, i - 1)
        local box = shoot(subject, pose, folder .. "/" .. stem, images)
        row = row or box.bottom - 2
        taken[pose] = ("  offset %d %d\n  frame %s%s.png"):format(
          -box.left,
          row - box.top,
          stem,
          subject.directions and "_*" or ""
        )
      end
      lines[#lines + 1] = taken[pose]
    end
  end
  reel.save(images)
  assert(files.write(("%s/%s.film"):format(folder, name), table.concat(lines, "\n") .. "\n"))
end

return reel
