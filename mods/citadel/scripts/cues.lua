-- A cue is something that happens once, unless it `repeats`. A sheet writes it as a named
-- entity, whose fields say what happens:
--
--     spawn cue 0 0 0 named alarm
--       set opens   portcullis
--       set summons guard
--
-- A trigger, lever, key or the Heart fires it with `set cue alarm`. Two more fire by their names
-- alone: `start` as the level begins, and WAVE_beaten when the last of a summoned wave falls.
local combat = require("combat")
local game = require("game")
local hud = require("hud")
local sound = require("sound")

local cues = {}

local ARRIVAL_GAP = 0.35 -- seconds between the members of a wave

game.entity("cue", { radius = 0, height = 0 })
game.entity("arrival", { radius = 0, height = 0 })

combat.effect("rift", { sprite = "rift", seconds = 0.5, glow = 1, blend = "add" })

---@type { field: string, run: fun(value: any) }[]
local effects = {}

---Gives cues another field. A field with several values runs once for each.
---@param field string
---@param run fun(value: any)
function cues.effect(field, run)
  table.insert(effects, { field = field, run = run })
end

---Fires a cue, if the level has it, it has not fired yet, and the one that it `needs` has.
---@param name? string
function cues.fire(name)
  local cue = name and game.find(name)
  if not cue or cue.fired or cue.needs and not game.find(cue.needs).fired then
    return
  end
  cue.fired = not cue.repeats
  for _, effect in ipairs(effects) do
    local values = cue[effect.field]
    for _, value in ipairs(type(values) == "table" and values or { values }) do
      effect.run(value)
    end
  end
end

---Notes an enemy's death, which may be the end of its wave.
---@param enemy Entity
function cues.fallen(enemy)
  for _, other in ipairs(game.all()) do
    if other.wave == enemy.wave and other ~= enemy and not other.dead then
      return
    end
  end
  cues.fire(enemy.wave and enemy.wave .. "_beaten")
end

cues.effect("opens", game.open)
cues.effect("closes", game.close)
cues.effect("says", combat.say)
cues.effect("music", function(name)
  sound.music(name, { fade = 1 })
end)

cues.effect("unlocks", function(block)
  game.lock(block, false)
end)

cues.effect("goal", function(text)
  hud.text("Hud/Goal/Text", text)
end)

cues.effect("summons", function(wave)
  local delay = 0
  for _, arrival in ipairs(game.all("arrival")) do
    if arrival.wave == wave then
      delay = delay + ARRIVAL_GAP
      game.after(delay, "arrive", arrival)
    end
  end
end)

game.handler("arrive", function(at)
  game.remove(at)
  combat.show("rift", at.x, at.y, at.z)
  combat.alert(game.spawn(at.kind, { x = at.x, y = at.y, z = at.z, yaw = at.yaw, wave = at.wave }))
end)

game.on("start", function()
  cues.fire("start")
end)

game.on("enter", function(trigger, entity)
  if entity == game.player() then
    cues.fire(trigger.properties.cue)
  end
end)

game.on("use_block", function(block)
  local name = block.properties.cue
  if name and not game.find(name).fired then
    game.pose(block.name, "on")
    sound.play("switch")
    cues.fire(name)
  end
end)

game.on("mover", function(block, event)
  if event == "start" and block.properties.sound then
    local x, z = (block.west + block.east) / 2, (block.north + block.south) / 2
    sound.play(block.properties.sound, { at = { x = x, y = block.top, z = z } })
  end
end)

return cues
