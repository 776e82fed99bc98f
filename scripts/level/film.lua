-- Reads a Filmation sheet: named animations made of timed frames.

local arguments = require("text.arguments")
local grammar = require("text.grammar")
local nearest = require("text.nearest")
local tokens = require("text.tokens")

---@class Frame
---@field image Ref its path from the sheet's folder, where `*` stands for the view's number
---@field start number centiseconds from the start of its state
---@field finish number
---@field offset? {x: number, y: number}
---@field views Image[] once it is loaded, by view number from 0
---@field figures? table<integer, Figure> by team colour

---A run of frames.
---@class FilmState
---@field name string
---@field frames Frame[]
---@field loop? {first: integer, last: integer, line: integer} frames from 1; `last` may be 0: all
---@field next? Ref the state that follows it
---@field flag? string the condition that picks it
---@field wanted? boolean what that flag must be
---@field line integer

---@class Animation
---@field name string in lower case
---@field states FilmState[] the first is the usual one
---@field named table<string, FilmState>
---@field directions integer
---@field mirrored boolean whether the views past half a turn are mirror images of the others
---@field backward? boolean its view 0 faces away from the camera
---@field strip? boolean one image holds all of a frame's views
---@field team? string the suffix of its masks for team colour
---@field emissive? string the suffix of its images of given-off light
---@field shadow? number a radius
---@field glow number
---@field scale number
---@field delay number for the next frame
---@field offset? {x: number, y: number} for the next frame
---@field file string
---@field line integer
---@field column integer
---@field folder string where its frames are; the pool sets this and what follows
---@field rank integer its sheet's place on the search path
---@field loaded? boolean
---@field faulty? boolean some image of it could not be had
---@field footing? integer
---@field reach? number

local film = {}

film.grammar = grammar.new()

local ANIM = { "anim" }
local DEFAULT_DELAY = 10

function arguments.types.delay(word, line, index)
  if word:lower() == "infinite" then
    return math.huge
  end
  local value = arguments.types.number(word, line, index)
  if value and value >= 0 then
    return value
  end
  return nil, "must be a number from 0 to 1,000,000 or `infinite`, not " .. tokens.show(word)
end

---@param animation Animation
---@param state FilmState
---@param problems Problems
local function check_state(animation, state, problems)
  local count, loop, following = #state.frames, state.loop, state.next
  if count == 0 then
    local message = "this has no frames; add `frame PATH`"
    problems:error(animation.file, state.line, 1, message)
  elseif loop then
    loop.last = loop.last == 0 and count or loop.last
    if loop.last > count or loop.first > loop.last then
      local message = "a loop needs START below END, and END at most %d, the number of frames"
      problems:error(animation.file, loop.line, 1, message:format(count))
    end
  end
  if following and not animation.named[following.name] then
    local names = {}
    for index, other in ipairs(animation.states) do
      names[index] = other.name
    end
    local message = "there is no state " .. tokens.show(following.name)
    message = message .. nearest.hint(following.name, names)
    problems:error(following.file, following.line, following.column, message)
  elseif following and loop then
    local message = "a state that loops never ends; remove `next` or `loop`"
    problems:error(following.file, following.line, following.column, message)
  end
end

---@param animation Animation
---@param animations table<integer|string, Animation>
---@param problems Problems
local function close_animation(animation, animations, problems)
  local errors, earlier = problems.errors, animations[animation.name]
  for _, state in ipairs(animation.states) do
    check_state(animation, state, problems)
    for _, frame in ipairs(state.frames) do
      local image = frame.image
      local starred = image.name:find("*", 1, true) ~= nil
      if starred ~= (animation.directions > 1 and not animation.strip) then
        local message = animation.strip and "a `strip` holds every view, so its path has no `*`"
          or "a `*` for the view's number goes with `directions`; give both or neither"
        problems:error(image.file, image.line, image.column, message)
      end
    end
  end
  if earlier then
    local message = "there is already an animation of this name, on line " .. earlier.line
    problems:error(animation.file, animation.line, animation.column, message)
  elseif problems.errors == errors then
    animations[#animations + 1], animations[animation.name] = animation, animation
  end
end

---@param animation Animation
---@return FilmState
local function current(animation)
  return animation.states[#animation.states]
end

---@param animation Animation
---@param line Line
---@param name string
---@return false?
local function read_state(animation, line, name)
  local state = { name = name:lower(), frames = {}, line = line.number }
  local condition = line.count > 2 and table.concat(line, " ", 3, line.count):lower()
  if condition then
    local negated = condition:match("^when not (%S+)$")
    state.flag, state.wanted = negated or condition:match("^when (%S+)$"), not negated
    if not state.flag then
      return line:error(3, "a state's name may be followed by `when FLAG` or `when not FLAG`")
    end
  end
  local unnamed = animation.states[1]
  if unnamed.line == animation.line and #unnamed.frames == 0 then
    if unnamed.loop then
      return line:error(1, "the `loop` above has no frames; each state has its own `loop`")
    end
    animation.states, animation.named = {}, {}
  end
  local earlier = animation.named[state.name]
  if earlier then
    return line:error(2, "there is already a state of this name, on line " .. earlier.line)
  end
  animation.states[#animation.states + 1], animation.named[state.name] = state, state
end

---A keyword that gives the animation's field of the same name its argument, or else true.
---@param name string
---@param argument? string
---@param help string
---@return Keyword
local function setting(name, argument, help)
  local function read(animation, _, value)
    animation[name] = value or true
  end
  return { name = name, on = ANIM, arguments = argument or "", help = help, read = read }
end

---@type Keyword[]
local KEYWORDS = {
  {
    name = "anim",
    opens = ANIM,
    arguments = "NAME:word",
    help = "Starts an animation. Sheets and scripts use NAME as a material",
    read = function(_, line, name)
      local state = { name = "default", frames = {}, line = line.number }
      return {
        name = name:lower(),
        states = { state },
        named = { default = state },
        directions = 1,
        mirrored = false,
        glow = 0,
        scale = 1,
        delay = DEFAULT_DELAY,
        file = line.file,
        line = line.number,
        column = line.columns[2],
      }
    end,
    close = close_animation,
  },
  {
    name = "frame",
    on = ANIM,
    repeats = true,
    arguments = "PATH:material",
    help = "Adds a frame: an image, by its path from this sheet's folder, or a colour",
    read = function(animation, _, image)
      local frames = current(animation).frames
      local start = #frames > 0 and frames[#frames].finish or 0
      local finish = start + animation.delay
      frames[#frames + 1] =
        { image = image, start = start, finish = finish, offset = animation.offset, views = {} }
    end,
  },
  {
    name = "delay",
    on = ANIM,
    repeats = true,
    arguments = "CENTISECONDS:delay",
    help = "How long each frame that follows is shown, or `infinite`. It is 10 until given",
    read = function(animation, _, delay)
      animation.delay = delay
    end,
  },
  {
    name = "loop",
    on = ANIM,
    repeats = true,
    arguments = "ON:switch [START:whole [END:whole]]",
    help = "Repeats the frames from START up to but not including END, counted from 0. An END of "
      .. "0 means all. With no loop, the last frame stays",
    read = function(animation, line, on, first, last)
      local loop = { first = (first or 0) + 1, last = last or 0, line = line.number }
      current(animation).loop = on and loop or nil
    end,
  },
  {
    name = "state",
    on = ANIM,
    repeats = true,
    arguments = "NAME:word [CONDITION:word ...]",
    help = "Starts another run of frames. CONDITION is `when FLAG` or `when not FLAG`",
    read = read_state,
  },
  {
    name = "next",
    on = ANIM,
    repeats = true,
    arguments = "STATE:material",
    help = "The state that follows when this one's frames end",
    read = function(animation, _, state)
      state.name = state.name:lower()
      current(animation).next = state
    end,
  },
  {
    name = "glow",
    on = ANIM,
    arguments = "[AMOUNT:0..4]",
    help = "The least light it is shown with. AMOUNT is 1 unless given",
    read = function(animation, _, amount)
      animation.glow = amount or 1
    end,
  },
  {
    name = "directions",
    on = ANIM,
    arguments = "COUNT:whole [MIRRORED:word]",
    help = "A billboard has 1, 8 or 32 views. 32, and `8 mirrored`, need only half a turn",
    read = function(animation, line, count, mirrored)
      if count ~= 1 and count ~= 8 and count ~= 32 then
        return line:error(2, "COUNT must be 1, 8 or 32")
      elseif mirrored and mirrored:lower() ~= "mirrored" then
        return line:error(3, "only the word `mirrored` may follow COUNT")
      end
      animation.directions, animation.mirrored = count, count == 32 or mirrored ~= nil
    end,
  },
  {
    name = "offset",
    on = ANIM,
    repeats = true,
    arguments = "X Y",
    help = "A billboard's anchor in the frames that follow, in pixels from their top left",
    read = function(animation, _, x, y)
      animation.offset = { x = x, y = y }
    end,
  },
  {
    name = "scale",
    on = ANIM,
    arguments = "UNITS:0.001..10000",
    help = "How many units a billboard's pixel covers",
    read = function(animation, _, scale)
      animation.scale = scale
    end,
  },
  setting("strip", nil, "Each frame is one image, with its views side by side in equal widths"),
  setting("backward", nil, "View 0 faces away from the camera, and the next turn to the right"),
  setting(
    "team",
    "SUFFIX:word",
    "Beside each image is a mask, named with SUFFIX, that is white where team colour shows"
  ),
  setting(
    "emissive",
    "SUFFIX:word",
    "Beside each image is another, named with SUFFIX, that is added whatever the light"
  ),
  setting("shadow", "RADIUS:0..10000", "A billboard has a soft shadow on the ground under it"),
}

for _, keyword in ipairs(KEYWORDS) do
  film.grammar:define(keyword)
end

---Reads a sheet. Animations with errors are reported and left out.
---@param text string
---@param file string its name in messages
---@param problems Problems
---@return Animation[]
function film.read(text, file, problems)
  local animations = {}
  film.grammar:read(text, file, problems, animations)
  return animations
end

return film
