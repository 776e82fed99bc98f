--- Sets the canvas up for one eye, so that a module's drawing code needs to know nothing of stereo.
---
--- An eye's projection centre is off the middle of its picture, but a replaced view may well assume
--- the middle. So the world is drawn on a canvas that is wider, and centred, and is then cropped:
---
---     |<------------- canvas.width ------------->|
---     |<--------- the eye's picture -------->|
---                          ^ projection centre
local maths = require("maths")
local plain = require("game.plain")
local queues = require("host.queue")
local stereo = require("view.stereo")

local eyes = {}

local lens, parted = {}, {}
local wide_queue = queues.new()

---Gives the canvas the camera, moved to an eye if there is one.
---@param canvas Canvas
---@param camera Camera
---@param eye? Eye
function eyes.open(canvas, camera, eye)
  local view = canvas.view
  stereo.focus(lens, eye, camera, canvas.width)
  canvas.camera, canvas.lens, view.lens = camera, lens, lens.offset ~= 0 and lens or nil
  lens.crop_left, lens.crop_width = nil, nil
  view:aim(camera, canvas.width, canvas.height)
  if view.lens then
    plain.refill(parted, camera)
    parted.x, parted.y, parted.z = view.projection.x, view.projection.y, view.projection.z
    canvas.camera, parted.parted = parted, true
  end
end

---Calls `draw(canvas, options)` with the wider canvas.
---@param canvas Canvas
---@param draw fun(canvas: Canvas, options: DrawOptions)
---@param options DrawOptions
function eyes.widened(canvas, draw, options)
  if not canvas.view.lens then
    return draw(canvas, options)
  end
  local queue, width, fov = canvas.queue, canvas.width, parted.fov
  local shift = math.floor(maths.clamp(stereo.place(lens, math.huge), -width, width))
  lens.crop_left, lens.crop_width = math.abs(shift) - shift, width
  canvas.queue, canvas.width, canvas.lens = wide_queue, width + 2 * math.abs(shift), nil
  parted.fov = math.deg(2 * math.atan(canvas.width / 2 / lens.focal))
  wide_queue:clear()
  draw(canvas, options)
  queue:append(wide_queue, -lens.crop_left)
  canvas.queue, canvas.width, canvas.lens, parted.fov = queue, width, lens, fov
  lens.crop_left, lens.crop_width = nil, nil
end

return eyes
