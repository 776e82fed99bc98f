-- The seam between author and view: a layer crosses it once, and again only when it differs.
-- Differences are found by comparing values, never by flags, so no way of changing the state can
-- be missed.
local json = require("dkjson")
local stamp = require("ui.layout.stamp")

---@class Sender
---@field layers Layers
---@field debug? boolean print each send
---@field sent table<string, { flat: Flat?, under: Stamps?, over: Stamps?, frames: FlatFrame[]? }>
---@field names string[] the layers on show
---@field count integer how many have been offered in this round
---@field moved? boolean `names` has changed in this round
local Sender = {}
Sender.__index = Sender

local function same(a, b)
  if a == b or type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  local count = 0
  for key, value in next, a do
    local other = b[key]
    if value ~= other and not same(value, other) then
      return false
    end
    count = count + 1
  end
  for _ in next, b do
    count = count - 1
  end
  return count == 0
end

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local made = {}
  for key, item in next, value do
    made[key] = copy(item)
  end
  return made
end

local function print_send(frames)
  local textured, bindings = 0, 0
  for _, frame in ipairs(frames) do
    textured = textured + (frame.texture and 1 or 0)
    bindings = bindings + (frame.stat and 1 or 0) + (frame.max_stat and 1 or 0)
  end
  local format = "layout: sent layer %s: %d bytes, %d frames, %d textured frames, %d bindings"
  print(format:format(frames[1].path, #json.encode(frames), #frames, textured, bindings))
end

---@param layers Layers
---@param debug? boolean
---@return Sender
function Sender.new(layers, debug)
  return setmetatable({ layers = layers, debug = debug, sent = {}, names = {}, count = 0 }, Sender)
end

---Names the next layer on show, far to near, and sends it if it has changed.
---@param name string
---@param library Library
---@param flat Flat
---@param under? Stamps
---@param over? Stamps
function Sender:offer(name, library, flat, under, over)
  for index = 1, self.count do
    if self.names[index] == name then
      return
    end
  end
  local sent = self.sent[name] or {}
  if flat ~= sent.flat or not (same(under, sent.under) and same(over, sent.over)) then
    local frames = stamp(library, flat, under, over)
    if not same(frames, sent.frames) then
      self.layers:receive(name, frames)
      if self.debug then
        print_send(frames)
      end
    end
    self.sent[name] = { flat = flat, under = copy(under), over = copy(over), frames = frames }
  end
  self.count = self.count + 1
  self.moved = self.moved or self.names[self.count] ~= name
  self.names[self.count] = name
end

---Ends a round of offers.
function Sender:finish()
  if self.moved or #self.names > self.count then
    self.names = table.move(self.names, 1, self.count, 1, {})
    self.layers:arrange(self.names)
  end
  self.count, self.moved = 0, false
end

return Sender
