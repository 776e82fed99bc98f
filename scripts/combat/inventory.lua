--- What the player carries. Ammunition, keys and weapons are all items: a name and a count.
local catalogue = require("combat.catalogue")
local define = require("game.define")
local maths = require("maths")
local rules = require("game.rules")
local state = require("game.state")
local world = require("game.world")

local inventory = {}

local sim = world.sim

---@class Item
---@field name string
---@field start number how many the player begins the game with
---@field most number
---@field keep? boolean false if it is lost when a level starts

---@class Kit
---@field items table<string, number> those whose count has changed since the start
---@field weapon? string in hand
---@field ready? integer the tick when it can next fire
---@field fired? integer the tick when it last did
---@field drawn? integer the tick when it was taken in hand
---@field wanted? boolean the trigger was pulled before it was ready
---@field sway? number how much it bobs, 0 to 1
---@field hurt? integer the tick of the last wound
---@field died? integer
---@field message? string
---@field said? integer the tick of the message

local STATE = "colonnade.combat"
local MESSAGE_TICKS = 180
local FIELDS = { start = { 0, 0, 1e9 }, most = { 999, 0, 1e9 }, keep = "boolean" }

---@return Kit
function inventory.kit()
  return sim.states[STATE] or error("combat: define an item, a weapon or the player first", 0)
end

---Gives the game a kit, which carries from level to level as any `game.state` does.
function inventory.install()
  state.get(STATE, { items = {} })
  define.on("finish", function()
    local kit = inventory.kit()
    kit.hurt, kit.died, kit.message, kit.wanted = nil, nil, nil, nil
    for name, item in next, catalogue.get().item do
      if item.keep == false then
        kit.items[name] = nil
      end
    end
  end)
end

---Defines something to carry, such as ammunition or a key. By default there are none at the
---start and at most 999, and they are kept from level to level.
---@param name string
---@param definition? {start?: number, most?: number, keep?: boolean}
function inventory.define(name, definition)
  local own = catalogue.get()
  if name == "health" then
    error("combat.item: `health` is the player's own field; choose another name", 0)
  end
  local known = type(name) == "string" and own.item[name:lower()]
  local item = catalogue.define("item", name, definition or {}, FIELDS)
  own.names[#own.names + 1] = not known and item.name or nil
  catalogue.need(inventory.install)
end

---How many of an item the player has.
---@param name string an item, a weapon, or "health"
---@return number
function inventory.count(name)
  if name == "health" then
    return math.max(sim.player.health or 0, 0)
  end
  local item = catalogue.find("item", name)
  return inventory.kit().items[item.name] or item.start
end

---The most that the player can have.
---@param name string
---@return number
function inventory.most(name)
  local player = sim.player
  return name == "health" and (player.max_health or getmetatable(player).__index.health or 0)
    or catalogue.find("item", name).most
end

local function change(name, by)
  if name == "health" then
    sim.player.health = (sim.player.health or 0) + by
  else
    inventory.kit().items[catalogue.find("item", name).name] = inventory.count(name) + by
  end
end

---Gives the player as many as there is room for.
---@param name string an item, a weapon, or "health"
---@param count? number default 1
---@return number given
function inventory.give(name, count)
  world.must_be_playing("give")
  rules.expect("give", "a count", count or 1, "number")
  local given = maths.clamp(count or 1, 0, inventory.most(name) - inventory.count(name))
  if given > 0 then
    change(name, given)
  end
  return given
end

---Takes items from the player, if there are that many.
---@param name string an item or a weapon
---@param count? number default 1
---@return boolean taken
function inventory.take(name, count)
  world.must_be_playing("take")
  rules.expect("take", "a count", count or 1, "number")
  local enough = inventory.count(catalogue.find("item", name).name) >= (count or 1)
  if enough then
    change(name, -(count or 1))
  end
  return enough
end

---Puts a line in the HUD's `message` stat for a few seconds.
---@param text string
function inventory.say(text)
  world.must_be_playing("say")
  local kit = inventory.kit()
  kit.message, kit.said = tostring(text), sim.tick
end

---The line that `say` is showing, if any.
---@return string?
function inventory.message()
  local kit = inventory.kit()
  return kit.message and sim.tick - kit.said < MESSAGE_TICKS and kit.message or nil
end

return inventory
