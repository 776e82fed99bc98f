-- Which picture an animation shows. It depends only on the simulation's data, never on a clock.

local filmation = {}

local TICKS_A_SECOND = 60

---A state that a script chose, and when. The simulation keeps these.
---@class ChosenState
---@field state string
---@field since integer a tick

---@param state FilmState
---@return number centiseconds
local function length(state)
  return state.frames[#state.frames].finish
end

---Follows `next` from state to state.
---@param animation Animation
---@param state FilmState
---@param time number centiseconds since `state` began
---@return FilmState
---@return number time since that one began
local function follow(animation, state, time)
  -- After as many steps as there are states, the walk is on a ring: skip its whole laps.
  local steps, lap = #animation.states, 0
  local mark
  while state.next and time >= length(state) do
    time, lap, steps = time - length(state), lap + length(state), steps - 1
    state = animation.named[state.next.name]
    if steps == 0 then
      mark, lap = state, 0
    elseif state == mark then
      if lap == 0 then
        break
      end
      time = time % lap
    end
  end
  return state, time
end

---The frame that shows some ticks after a state began.
---@param animation Animation
---@param state FilmState
---@param ticks number
---@return Frame
function filmation.frame(animation, state, ticks)
  local time
  state, time = follow(animation, state, math.max(ticks, 0) * 100 / TICKS_A_SECOND)
  local frames, loop = state.frames, state.loop
  if loop and time >= frames[loop.last].finish then
    local start = frames[loop.first].start
    local lap = frames[loop.last].finish - start
    time = lap > 0 and start + (time - start) % lap or start
  end
  local low, high = 1, loop and loop.last or #frames
  while low < high do
    local middle = (low + high) // 2
    if time < frames[middle].finish then
      high = middle
    else
      low = middle + 1
    end
  end
  return frames[low]
end

---The state that a script chose; or else the last whose condition holds; or else the first.
---@param animation Animation
---@param chosen? ChosenState
---@param flags table<string, boolean|integer> each true, or the tick when it became so
---@return FilmState
---@return number since
function filmation.state(animation, chosen, flags)
  if chosen and animation.named[chosen.state] then
    return animation.named[chosen.state], chosen.since
  end
  for index = #animation.states, 1, -1 do
    local state = animation.states[index]
    local value = flags[state.flag]
    if state.flag and (not value) ~= state.wanted then
      return state, type(value) == "number" and value or 0
    end
  end
  return animation.states[1], 0
end

---Which view of an object the camera sees. View 0 faces the camera, and the numbers rise as the
---object turns clockwise.
---@param animation Animation
---@param heading number the way the object faces
---@param bearing number from the camera to the object
---@return integer view
---@return boolean flipped
function filmation.view(animation, heading, bearing)
  local count = animation.directions
  local turn = heading - bearing - (animation.backward and 0 or 180)
  local view = math.floor(turn / 360 * count + 0.5) % count
  if animation.mirrored and view > count // 2 then
    return count - view, true
  end
  return view, false
end

---@param animation Animation
---@return integer how many images each frame has
function filmation.view_count(animation)
  return animation.mirrored and animation.directions // 2 + 1 or animation.directions
end

---How far above its pictures' lower edge an animation stands: the median of their lowest visible
---rows, so that a leap or a trailing tail in a few frames does not lift or sink it.
---@param animation Animation
---@return integer pixels
function filmation.footing(animation)
  local gaps = {}
  for _, state in ipairs(animation.states) do
    for _, frame in ipairs(state.frames) do
      for view = 0, filmation.view_count(animation) - 1 do
        local texture = frame.views[view].texture
        local _, height = texture:size()
        local _, _, _, bottom = texture:bounds()
        gaps[#gaps + 1] = bottom and height - 1 - bottom
      end
    end
  end
  table.sort(gaps)
  return gaps[(#gaps + 1) // 2] or 0
end

---How far to either side of its anchor any frame or its shadow reaches, in units.
---@param animation Animation loaded
---@return number
function filmation.reach(animation)
  local widest = 0
  for _, state in ipairs(animation.states) do
    for _, frame in ipairs(state.frames) do
      for view = 0, filmation.view_count(animation) - 1 do
        local width = frame.views[view].texture:size()
        widest =
          math.max(widest, width / 2 + math.abs(frame.offset and frame.offset.x - width / 2 or 0))
      end
    end
  end
  return math.max(widest * animation.scale, animation.shadow or 0)
end

return filmation
