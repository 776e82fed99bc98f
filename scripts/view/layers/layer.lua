-- One layer as the view keeps it: its frames, their places at the window's size, and their sprites.
--
-- Sprites are kept in runs. A frame that follows a stat has a run to itself, so that a new value
-- repaints that frame alone; every other stretch of frames at one depth shares one.
local Brush = require("view.layers.brush")
local queue = require("host.queue")
local solve = require("view.layers.solve")
local stereo = require("view.stereo")
local types = require("view.layers.types")

local DEFAULT_PRIORITY = 512

---A frame as plain data. Parents come before their children. Other fields are the properties
---in ui/layout/properties.lua.
---@class FlatFrame
---@field path string
---@field type string in lower case
---@field parent integer index; 0 is the screen
---@field left? Anchor
---@field right? Anchor
---@field top? Anchor
---@field bottom? Anchor
---@field width_of? integer index of the frame whose width it copies
---@field height_of? integer
---@field broken? boolean its place is unknown, so it is left out
---@field when_highlighted? boolean shown only while its button is, or is not, highlighted
---@field [string] any

---Where a frame lies.
---@class Spot
---@field box integer[] left, top, right and bottom, in pixels
---@field depth? number

---@class Button
---@field path string
---@field command? string
---@field x integer its visible part, in pixels
---@field y integer
---@field width integer
---@field height integer

---@class Layer
---@field frames FlatFrame[]
---@field scene LayerScene
---@field buttons Button[] those on show, in the order declared
---@field [string] any
local Layer = {}
Layer.__index = Layer

---@param scene LayerScene
---@return Layer
function Layer.new(scene)
  return setmetatable({ scene = scene, frames = {}, buttons = {}, runs = {}, spare = {} }, Layer)
end

---@param frames FlatFrame[]
function Layer:receive(frames)
  self.frames, self.width = frames, nil
end

---Finds every frame's edges on a screen of so many pixels.
---@param frames FlatFrame[]
---@param width number
---@param height number
---@param scene LayerScene
---@return number[] edges in units
---@return number scale pixels to the unit
---@return table<FlatFrame, boolean> measured the frames that took a size from their content
function Layer.solve(frames, width, height, scene)
  local scale, measured = solve.scale(width, height), {}
  local edges = solve.edges(frames, width / scale, height / scale, function(frame, room)
    local kind = types[frame.type]
    if not (kind and kind.measure) then
      return 0, 0
    end
    measured[frame] = true
    return kind.measure(frame, scale, scene, room and math.floor(room * scale))
  end)
  return edges, scale, measured
end

local function children_by_priority(frames)
  local children, ranked = {}, {}
  for index, frame in ipairs(frames) do
    local siblings = children[frame.parent] or {}
    children[frame.parent], siblings[#siblings + 1] = siblings, index
    ranked[frame.parent] = frame.priority and siblings or ranked[frame.parent]
  end
  for _, siblings in pairs(ranked) do
    table.sort(siblings, function(a, b)
      local first = frames[a].priority or DEFAULT_PRIORITY
      local second = frames[b].priority or DEFAULT_PRIORITY
      return first < second or (first == second and a < b)
    end)
  end
  return children
end

local function overlap(a, b)
  local left, top = math.max(a[1], b[1]), math.max(a[2], b[2])
  local right, bottom = math.min(a[3], b[3]), math.min(a[4], b[4])
  return { left, top, math.max(left, right), math.max(top, bottom) }
end

-- Lists the frames on show, far to near, each with its box and clip in whole pixels.
local function place(self)
  local frames, spots = self.frames, {}
  local edges, scale, measured = Layer.solve(frames, self.width, self.height, self.scene)
  local children, screen = children_by_priority(frames), { 0, 0, self.width, self.height }
  local function pixel(id)
    return math.floor(edges[id] * scale + 0.5)
  end
  local function visit(index, clip, alpha, highlighted, depth)
    local frame, id = frames[index], 4 * index
    local resting = frame.when_highlighted ~= nil and frame.when_highlighted ~= highlighted
    if frame.visible == false or resting or not solve.placed(edges, index) then
      return
    end
    local box = { pixel(id), pixel(id + 2), pixel(id + 1), pixel(id + 3) }
    clip, alpha = frame.unclipped and screen or clip, alpha * (frame.alpha or 255) / 255
    highlighted = highlighted or frame.path == self.highlighted
    spots[#spots + 1] = {
      index = index,
      frame = frame,
      box = box,
      clip = clip,
      alpha = alpha,
      depth = frame.depth or depth,
      highlighted = highlighted,
      measured = measured[frame],
    }
    if children[index] then
      local inside = frame.unclipped and screen or overlap(clip, box)
      for _, child in ipairs(children[index]) do
        visit(child, inside, alpha, highlighted, frame.depth or depth)
      end
    end
  end
  for _, index in ipairs(children[0] or {}) do
    visit(index, screen, 1, false)
  end
  return spots, scale
end

local brush = setmetatable({}, Brush)

local function paint(self, run, spot)
  local box, frame = spot.box, spot.frame
  brush.queue, brush.scene, brush.scale = run.queue, self.scene, self.scale
  brush.x, brush.y, brush.width, brush.height = box[1], box[2], box[3] - box[1], box[4] - box[2]
  brush.clip, brush.alpha, brush.highlighted = spot.clip, spot.alpha, spot.highlighted
  run.value, run.max = self.scene.stats[frame.stat], self.scene.stats[frame.max_stat]
  types[frame.type].paint(brush, frame)
end

local function list_buttons(self, spots)
  local buttons, indices = {}, {}
  for _, spot in ipairs(spots) do
    local frame = spot.frame
    local box = frame.type == "button" and frame.enabled ~= false and overlap(spot.clip, spot.box)
    if box and box[3] > box[1] and box[4] > box[2] then
      local button = { path = frame.path, command = frame.command, x = box[1], y = box[2] }
      button.width, button.height = box[3] - box[1], box[4] - box[2]
      buttons[#buttons + 1], indices[button] = button, spot.index
    end
  end
  self.buttons_by_depth, self.buttons = table.move(buttons, 1, #buttons, 1, {}), buttons
  table.sort(buttons, function(a, b)
    return indices[a] < indices[b]
  end)
end

local function build(self)
  local spots, scale = place(self)
  local runs, spare, run = {}, self.spare, nil
  self.scale, self.runs, self.spots, self.by_path = scale, runs, spots, nil
  for _, spot in ipairs(spots) do
    local frame = spot.frame
    local kind = types[frame.type]
    if kind and spot.alpha > 0 then
      local alone = kind.live or frame.stat or frame.max_stat
      if alone or not run or run.spot or run.depth ~= spot.depth then
        spare[#runs + 1] = spare[#runs + 1] or queue.new()
        run = { queue = spare[#runs + 1], spot = alone and spot or nil, live = kind.live }
        run.depth = spot.depth
        run.queue:clear()
        runs[#runs + 1] = run
      end
      paint(self, run, spot)
    end
  end
  list_buttons(self, spots)
end

-- Whether a frame's new stats give it another size than the ones it was painted with.
local function resized(self, run)
  local frame, box = run.spot.frame, run.spot.box
  local measure = assert(types[frame.type].measure)
  local held = frame.width or frame.width_of or (frame.left and frame.right)
  local room = held and box[3] - box[1] or nil
  local before = { [frame.stat or ""] = run.value, [frame.max_stat or ""] = run.max }
  local width, height = measure(frame, self.scale, self.scene, room)
  local old_scene = { stats = before, kept = self.scene.kept }
  local old_width, old_height = measure(frame, self.scale, old_scene, room)
  return height ~= old_height or (width ~= old_width and not held)
end

-- Repaints the frames whose stats have changed. False if the layer must be placed again.
local function refresh(self)
  local runs, stats = self.runs, self.scene.stats
  for i = 1, #runs do
    local run = runs[i]
    local frame = run.spot and run.spot.frame
    local changed = frame
      and not (rawequal(stats[frame.stat], run.value) and rawequal(stats[frame.max_stat], run.max))
    if changed and run.spot.measured and resized(self, run) then
      return false
    elseif changed or run.live then
      run.queue:clear()
      paint(self, run, run.spot)
    end
  end
  return true
end

---Brings places and sprites up to date for a screen of so many pixels.
---@param width integer
---@param height integer
---@param highlighted? string a button's path
function Layer:prepare(width, height, highlighted)
  local same = width == self.width and height == self.height and highlighted == self.highlighted
  if not (same and refresh(self)) then
    self.width, self.height, self.highlighted = width, height, highlighted
    build(self)
  end
end

---@param target Queue
function Layer:draw(target)
  local runs = self.runs
  for i = 1, #runs do
    local shift, layer = stereo.place(self.scene.lens, runs[i].depth)
    target:append(runs[i].queue, shift, 0, layer)
  end
end

---@param path string in lower case
---@return Spot? spot if that frame is on show
function Layer:spot_at(path)
  if not self.by_path then
    self.by_path = {}
    for _, spot in ipairs(self.spots or {}) do
      self.by_path[spot.frame.path:lower()] = spot
    end
  end
  return self.by_path[path]
end

---@param x number
---@param y number
---@return Button? button the nearest one under a pixel
function Layer:button_at(x, y)
  for i = #self.buttons, 1, -1 do
    local button = self.buttons_by_depth[i]
    local across, down = x - button.x, y - button.y
    if across >= 0 and across < button.width and down >= 0 and down < button.height then
      return button
    end
  end
  return nil
end

return Layer
