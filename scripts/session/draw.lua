--- A frame of a session: the camera, the world with its entities, and what scripts draw over it.
--- Frames show the moment between the last two ticks, except that the mouse turns the view at once.
local canvases = require("session.canvas")
local entities = require("game.entities")
local eyes = require("session.eyes")
local guard = require("module.guard")
local hooks = require("game.hooks")
local input = require("game.input")
local looks = require("session.looks")
local materials = require("view.materials")
local movement = require("game.movement")
local plain = require("game.plain")
local queues = require("host.queue")
local random = require("game.random")
local rules = require("game.rules")
local views = require("view")
local world = require("game.world")

local draw = {}

---@class DrawOptions
---@field fraction? number 0 shows the tick before the latest; 1, the default, the latest
---@field camera? {x?: number, y?: number, z?: number, yaw?: number, pitch?: number, fov?: number}
---@field unlit? boolean
---@field bare? boolean no billboards or meshes
---@field world? boolean false leaves the world out
---@field eye? Eye for stereo
---@field hud? boolean the HUD and draw hooks

local sim, traces = world.sim, entities.traces
local NONE = {}
local AIM = { "x", "y", "z", "yaw", "pitch" }

local LENS = { "fov", "roll", table.unpack(AIM) }

local camera, last_good = {}, {}
local latest = { random = 0 } -- the session, options and random state of the frame being drawn

---@return string? why
local function lens_fault()
  local convergence, separation = camera.convergence or 1, camera.separation or 0
  if camera.fov < 1 or camera.fov > 179 then
    return "fov must be from 1 to 179"
  elseif not (math.type(convergence) and convergence >= 0.001 and convergence <= 1e6) then
    return "convergence must be from 0.001 to 1,000,000"
  elseif not (math.type(separation) and math.abs(separation) <= 1e6) then
    return "separation must be within ±1,000,000"
  end
end

local function call_camera_hook(handler, fraction)
  plain.refill(last_good, camera)
  hooks.call(handler, camera, fraction)
  local _, why = entities.bad_field(camera, LENS)
  why = why or lens_fault()
  if why then
    plain.refill(camera, last_good)
    local place = debug.getinfo(handler.run, "S")
    local message = "the camera's " .. why
    hooks.suspend(
      handler,
      { file = place.source:sub(2), line = place.linedefined, message = message }
    )
  end
end

---@param session Session
---@param fraction number
---@param overrides? table
---@return Camera camera the same table each time
function draw.camera(session, fraction, overrides)
  overrides = overrides or NONE
  local player = sim.player
  local eye, from = movement.eye(player, player), traces[player.id] or NONE
  camera.x, camera.y, camera.z = looks.place(player, fraction)
  camera.y = eye + ((from.eye or eye) - eye) * (1 - fraction)
  camera.yaw, camera.pitch = input.aim(session.turn, session.tilt)
  if from.yaw and not player.mouse_look then
    camera.yaw = looks.angle(from.yaw, camera.yaw, fraction)
  end
  camera.fov, camera.free, camera.roll, camera.forward_x = overrides.fov or 90, false, 0, nil
  camera.forward_y, camera.forward_z, camera.separation, camera.convergence = nil, nil, nil, nil
  if sim.cinematic or sim.third_person then
    require("camera.rig").place(camera, fraction)
  end
  for _, handler in ipairs(rules.current.hooks.camera or NONE) do
    call_camera_hook(handler, fraction)
  end
  if not views.is_free(camera, world.stage.level) then
    camera.pitch = input.limit_pitch(camera.pitch)
  end
  for _, field in ipairs(AIM) do
    camera[field] = overrides[field] or camera[field]
  end
  return camera
end

---@param canvas Canvas
---@param options DrawOptions
local function draw_world(canvas, options)
  local view = canvas.view
  view:begin(canvas.camera, canvas.width, canvas.height)
  local replacement = rules.current.view
  if replacement and not replacement.suspended then
    hooks.call(replacement, view.array, canvas)
  else
    view:fill()
  end
  canvas.bare = options.bare
  if not options.bare then
    looks.add(view, canvas.camera, canvas.fraction)
  end
  hooks.fire("strips", view.array, canvas)
  if latest.session.tools and latest.session.tools.collision then
    require("workbench.collision").outline(canvas)
  end
  view:push(canvas.queue)
end

local frame_canvas ---@type Canvas
local twins = setmetatable({}, { __mode = "k" }) ---@type table<View, View>

local function locate(path)
  return latest.session.hud:frame(path)
end

local inset_queue, inset_camera = queues.new(), {}
local inset_canvas = canvases.new(locate, function()
  return false -- an inset holds no others
end)

---An inset is flat, so the right eye shows the left's.
local function draw_inset(path, given, scene)
  local texture, main = select(2, locate(path)), frame_canvas.view
  local eye = latest.options.eye
  if texture and not (eye and eye.side > 0) then
    local canvas, width, height = inset_canvas, texture:size()
    twins[main] = twins[main] or main:twin()
    canvas.queue, canvas.width, canvas.height = inset_queue, width, height
    canvas.level, canvas.view, canvas.fraction = main.level, twins[main], frame_canvas.fraction
    plain.refill(inset_camera, given)
    inset_camera.fov, inset_camera.unlit = given.fov or 90, given.unlit or camera.unlit
    canvas.camera = inset_camera
    inset_queue:clear()
    if scene then
      canvas.view:begin(inset_camera, width, height)
      scene(canvas.view)
      canvas.view:push(inset_queue)
    else
      draw_world(canvas, latest.options)
    end
    inset_queue:draw(texture)
  end
  return texture ~= nil
end

frame_canvas = canvases.new(locate, draw_inset)

---Fires a hook, with each handler starting on the plane of the screen.
---@param name string
---@param canvas Canvas
local function fire_flat(name, canvas)
  for _, handler in ipairs(rules.current.hooks[name] or NONE) do
    hooks.call(handler, canvas)
    canvas.depth = nil
  end
end

---Both eyes, and every pass of each, see one camera. The right sees the left's random numbers.
---@param session Session
---@param options DrawOptions
local function take_moment(session, options)
  local eye = options.eye
  if not eye or eye.fresh and eye.side <= 0 then
    draw.camera(session, options.fraction or 1, options.camera)
    latest.random = random.drawing.random
  elseif eye.fresh then
    random.drawing.random = latest.random
  end
  if eye then
    eye.fresh = false
  end
  latest.session, latest.options, camera.unlit = session, options, options.unlit
end

---Loads one type's sprite a frame, from the second on, so that none stalls the middle of a fight.
---@param session Session
local function warm_sprites(session)
  local types = rules.current.types
  if not session.cold_types then
    session.cold_types = plain.keys(types)
  elseif session.cold_types[1] then
    local kind = types[table.remove(session.cold_types)]
    guard.unwatched(materials.warm, kind and kind.defaults.sprite)
  end
end

---@param session Session
---@param queue Queue
---@param width integer
---@param height integer
---@param options DrawOptions
function draw.frame(session, queue, width, height, options)
  local stage, canvas = world.stage, frame_canvas
  -- Made late, so that a run with no display never loads a texture.
  local live = session.options.shown and not session.fatal -- a window, which must not wait
  local hurried = live or session.generation > 0
  stage.view = stage.view or guard.unwatched(views.new, stage.level, hurried)
  if live then
    warm_sprites(session)
  end
  canvas.queue, canvas.width, canvas.height, canvas.depth = queue, width, height, nil
  canvas.level, canvas.view, canvas.fraction = stage.level, stage.view, options.fraction or 1
  take_moment(session, options)
  eyes.open(canvas, camera, options.eye)
  if options.world ~= false then
    materials.animate(sim.tick, sim.looks, sim.flags)
    stage.movers:show(stage.view, canvas.fraction)
    eyes.widened(canvas, draw_world, options)
  end
  if options.hud then
    stage.view:aim(canvas.camera, width, height)
    fire_flat("foreground", canvas)
    local scene = session.hud.layers.scene
    scene.lens, scene.seconds =
      canvas.lens, (sim.tick - 1 + canvas.fraction) / world.TICKS_PER_SECOND
    session.hud:draw(queue, width, height, stage.level, camera)
    fire_flat("draw", canvas)
    if session.tools then
      guard.unwatched(require("workbench").draw, session, canvas)
    end
  end
end

return draw
