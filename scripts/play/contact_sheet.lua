-- Draws several views of a level side by side, each with a caption.
local failure = require("module.failure")
local paint = require("ui.paint")
local queues = require("host.queue")
local textures = require("host.texture")

local contact_sheet = {}

local MOST_VIEWS, LARGEST_SIDE = 36, 16384
local GAP, CAPTION, TEXT_SIZE = 12, 32, 16
local QUARTERS = { "start", "to the right", "behind", "to the left" }

---@class Panel
---@field name string
---@field picture Texture

---Lays pictures of one size out in a grid.
---@param panels Panel[]
---@return Texture
function contact_sheet.arrange(panels)
  local width, height = panels[1].picture:size()
  local columns = math.ceil(math.sqrt(#panels))
  local across, down = width + GAP, height + CAPTION + GAP
  if math.max(across, down) * columns + GAP > LARGEST_SIDE then
    failure.usage(
      "the contact sheet would be more than 16,384 pixels a side; give a smaller --size"
    )
  end
  local sheet = textures.new(columns * across + GAP, math.ceil(#panels / columns) * down + GAP)
  local queue, sheet_width, sheet_height = queues.new(), sheet:size()
  paint.box(queue, 0, 0, sheet_width, sheet_height, paint.INK)
  for i, panel in ipairs(panels) do
    local x, y = GAP + (i - 1) % columns * across, GAP + (i - 1) // columns * down
    queue:sprite({ texture = panel.picture, x = x, y = y })
    paint.box(queue, x, y + height, width + GAP, CAPTION, paint.INK)
    paint.text(queue, panel.name, x + 2, y + height + 8, TEXT_SIZE, "sans", paint.TEXT)
  end
  queue:draw(sheet)
  return sheet
end

---The level's named views, or else four turns from where the player stands.
---@param session Session
---@return table[] cameras each with a name
local function views_of(session)
  local named = session.level and session.level.sheet.views or {}
  local views = table.move(named, 1, math.min(#named, MOST_VIEWS), 1, {})
  for i = 1, named[1] and 0 or #QUARTERS do
    views[i] = { name = QUARTERS[i], yaw = session:camera(1).yaw + 90 * (i - 1) }
  end
  return views
end

---@param session Session
---@param width integer of each view
---@param height integer
---@param options? DrawOptions of whose camera only the field of view is used
---@return Texture
function contact_sheet.draw(session, width, height, options)
  options = options or {}
  local panels, queue, fov = {}, queues.new(), options.camera and options.camera.fov
  for i, view in ipairs(views_of(session)) do
    panels[i] = { name = view.name, picture = textures.new(width, height) }
    queue:clear()
    local camera = setmetatable({ fov = fov }, { __index = view })
    session:draw(
      queue,
      width,
      height,
      { camera = camera, unlit = options.unlit, hud = options.hud }
    )
    queue:draw(panels[i].picture)
  end
  return contact_sheet.arrange(panels)
end

return contact_sheet
