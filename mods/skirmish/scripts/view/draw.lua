-- Draws the actors: units as billboards, and buildings as meshes.
local effects = require("view.effects")
local game = require("game")
local kinds = require("kinds")
local maths = require("maths")
local scene = require("view.scene")
local seam = require("seam")
local state = require("view.state")

local TICKS_A_STEP = 1 / game.TICK / seam.STEPS_A_SECOND
local COLLAPSE = 2.2 -- units that a ruin sinks by, each step
local NONE = {}
local OWN, OTHER = 0x70FF80, 0xFFD040 -- the colours of marks

---@type table<string, string[]> each building's mesh, by side
local MESHES = {}
for name in pairs(kinds) do
  MESHES[name] = { name .. "_blue", name .. "_red" }
end

-- A pose changes only with the step, so each actor's figure is looked up once a step.
local figures, figures_of = {}, nil
local placing, ring = { light = 1 }, { mesh = "ring", glow = 1, light = 1 }

game.on("reload", function()
  figures_of = nil
end)

---@param view View
local function choose_figures(view)
  for index, actor in ipairs(state.actors) do
    -- Units that set off together should not march in step.
    local age = state.step - actor.posed + (actor.pose == "walk" and actor.id * 5 or 0)
    figures[index] = kinds[actor.kind].speed
      and view:figure(actor.kind, actor.pose, age * TICKS_A_STEP, seam.SIDES[actor.owner].colour)
  end
end

---@param view View
---@param actor Actor
---@param now number in steps
local function draw_building(view, actor, now)
  local sunk = actor.pose == "die" and math.max(now - actor.posed, 0) * COLLAPSE or 0
  placing.mesh, placing.yaw = MESHES[actor.kind][actor.owner], actor.yaw
  placing.x, placing.y, placing.z = actor.x, actor.y - sunk, actor.z
  placing.light = math.max(1 - sunk / 40, 0.35)
  view:mesh(placing)
end

---@param view View
local function draw_ring(view, x, y, z, radius, colour)
  ring.x, ring.y, ring.z, ring.tint = x, y + 2, z, colour
  ring.scale_x, ring.scale_z = radius, radius
  view:mesh(ring)
end

---@param actor Actor
---@return integer
local function mark_colour(actor)
  return actor.owner == state.side and OWN or OTHER
end

game.on("strips", function(array, canvas)
  if canvas.bare then
    return
  end
  local view, actors, piloted = canvas.view, state.actors, state.piloted
  local latest, before = scene.lag(canvas.fraction)
  local now, place = state.step - latest - before, scene.place
  if figures_of ~= actors or figures.step ~= state.step then
    figures_of, figures.step = actors, state.step
    choose_figures(view)
  end
  for index = 1, #actors do
    local actor, figure = actors[index], figures[index]
    if not figure then
      draw_building(view, actor, now)
    elseif actor ~= piloted then
      local x, y, z = place(actor, latest, before)
      figure:draw(array, x, y, z, actor.yaw, y - actor.lift)
    end
  end
  for _, actor in ipairs(piloted and NONE or state.selection) do
    local x, y, z = place(actor, latest, before)
    draw_ring(view, x, y - actor.lift, z, kinds[actor.kind].radius * 1.3, mark_colour(actor))
  end
  local circle = state.sweep or state.beacon
  if circle then
    draw_ring(view, circle.x, circle.y + 6, circle.z, circle.radius, circle.colour)
  end
  effects.draw(view, now)
end)

---@param canvas Canvas
---@param actor Actor
local function draw_health(canvas, actor)
  local kind = kinds[actor.kind]
  local x, y, z = scene.place(actor, scene.lag(canvas.fraction))
  local left, top, pixels = canvas:project(x, y + kind.height + 8, z)
  if left and top and actor ~= state.piloted then
    local width = maths.clamp(kind.radius * 2 * pixels, 12, canvas.height / 6) // 1
    local height, share = canvas.height // 300 + 1, math.min(actor.health / kind.health, 1)
    left, top = (left - width / 2) // 1, top // 1
    canvas:box(left - 1, top - 1, width + 2, height + 2, 0x000000, 0.7)
    canvas:box(left, top, width * share, height, share < 0.35 and 0xFF5040 or mark_colour(actor))
  end
end

game.on("foreground", function(canvas)
  for _, actor in ipairs(state.selection) do
    if actor.health < kinds[actor.kind].health then
      draw_health(canvas, actor)
    end
  end
  if state.pointed then
    draw_health(canvas, state.pointed)
  end
end)
