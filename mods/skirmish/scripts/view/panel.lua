-- Fills in the HUD, ui/Skirmish.SC2Layout. What changes often is a stat, which is cheap to set.
local command = require("view.command")
local game = require("game")
local hud = require("hud")
local kinds = require("kinds")
local seam = require("seam")
local state = require("view.state")

local panel = {}

local TILES, SLOTS = 16, 4 -- frames in the unit panel and on the command card
local MODES = { watch = "WATCHING", command = "IN COMMAND", pilot = "TAKEN OVER" }
local HINTS = {
  watch = "Click a unit to inspect it.\nPress 2 to take command, or 3 to take over a unit.",
  command = "Click a unit or a building to select it.\nHold the button to gather all near it.",
}
local REPLAY_HINT = "A recording takes no orders.\nFly anywhere, or press 3 to ride in a unit."
local ORDERS = {
  { key = "RMB", title = "Move", icon = "icons/move" },
  { key = "F", title = "Attack", icon = "icons/attack" },
  { key = "X", title = "Stop", icon = "icons/stop" },
  { key = "G", title = "Delegate", icon = "icons/delegate" },
}
local TRAIN_KEYS = { "R", "T", "Y" }

hud.show("Skirmish")

game.on("reload", function()
  state.shown = nil
end)

---@param source BattleSource
local function show_score(source)
  local marks, troops = {}, { 0, 0 }
  for _, actor in ipairs(state.actors) do
    if actor.pose ~= "die" then
      marks[#marks + 1] = { x = actor.x, z = actor.z, colour = seam.SIDES[actor.owner].colour }
      troops[actor.owner] = troops[actor.owner] + (command.is_mobile(actor) and 1 or 0)
    end
  end
  local ore, winner = source.status(state.side)
  hud.stat("marks", marks)
  hud.stat("ore", ore)
  hud.stat("blue", troops[1])
  hud.stat("red", troops[2])
  hud.visible("Skirmish/Verdict", winner)
  hud.text("Skirmish/Verdict/Text", winner and seam.SIDES[winner].name .. " wins")
end

---@param path string a frame made from the Picture template
---@param actor {kind: string, owner: BattleSide}
local function show_picture(path, actor)
  local side, is_unit = seam.SIDES[actor.owner], kinds[actor.kind].speed
  hud.visible(path .. "/Unit", is_unit)
  hud.visible(path .. "/Building", not is_unit)
  if is_unit then
    hud.set(path .. "/Unit", "Texture", "portraits/" .. actor.kind)
    hud.set(path .. "/Unit/Team", "Texture", "portraits/" .. actor.kind .. "_team")
    hud.set(path .. "/Unit/Team", "Color", side.colour)
  else
    hud.set(path .. "/Building", "Model", actor.kind .. "_" .. side.name:lower())
  end
end

---@param kind UnitKind
---@return string
local function describe(kind)
  local weapon = kind.weapon
  return kind.about
    .. (weapon and ("\nDamage %d     Range %g"):format(weapon.damage, weapon.range) or "")
    .. (kind.income and ("\n%d ore a second"):format(kind.income) or "")
end

---@param source BattleSource
local function show_selection(source)
  local first, count = state.selection[1], #state.selection
  hud.visible("Skirmish/Portrait", first)
  hud.visible("Skirmish/Units", first)
  hud.visible("Skirmish/Units/One", count == 1)
  hud.visible("Skirmish/Units/Many", count > 1)
  hud.text("Skirmish/Hint", not first and (source.order and HINTS[state.mode] or REPLAY_HINT) or "")
  if first then
    show_picture("Skirmish/Portrait/Picture", first)
    hud.text("Skirmish/Units/One/Name", kinds[first.kind].title)
    hud.text("Skirmish/Units/One/About", describe(kinds[first.kind]))
    hud.text("Skirmish/Units/Many/Count", count .. " selected")
  end
  for index = 1, TILES do
    local path, actor = "Skirmish/Units/Many/Tile" .. index, state.selection[index]
    hud.visible(path, actor)
    if actor then
      show_picture(path .. "/Picture", actor)
    end
  end
end

---@param source BattleSource
local function show_card(source)
  local kind = command.is_possible(source) and kinds[state.selection[1].kind] or {}
  hud.visible("Skirmish/Card", kind.speed or kind.trains)
  for slot = 1, SLOTS do
    local path, trained = "Skirmish/Card/Slot" .. slot, kind.trains and kind.trains[slot]
    local order = (kind.speed or kind.trains and slot == SLOTS) and ORDERS[slot]
    hud.visible(path .. "/Picture", trained)
    hud.visible(path .. "/Icon", order)
    hud.text(path .. "/Key", trained and TRAIN_KEYS[slot] or order and order.key or "")
    hud.text(
      path .. "/Title",
      trained and kinds[trained].cost .. " ore" or order and order.title or ""
    )
    if trained then
      show_picture(path .. "/Picture", { kind = trained, owner = state.side })
    elseif order then
      hud.set(path .. "/Icon", "Texture", order.icon)
    end
  end
end

---Words for what is on show. The frames are filled in again only when these change.
---@return string
local function summary()
  local words = { state.mode, #state.selection }
  for index = 1, math.min(#state.selection, TILES) do
    words[index + 2] = state.selection[index].id
  end
  return table.concat(words, " ")
end

---@param source BattleSource
function panel.update(source)
  local seconds = state.step // seam.STEPS_A_SECOND
  local pace = state.paused and "   paused"
    or state.speed ~= 1 and ("   x%g"):format(state.speed)
    or ""
  hud.stat("clock", ("%d:%02d%s"):format(seconds // 60, seconds % 60, pace))
  hud.stat("mode", source.order and MODES[state.mode] or "REPLAY")
  hud.visible("Skirmish/Help", state.help)
  if state.step == 0 or state.step >= state.scored + 4 then
    state.scored = state.step
    show_score(source)
  end
  local shown = summary()
  if shown ~= state.shown or state.step == 0 then
    state.shown = shown
    show_selection(source)
    show_card(source)
  end
  for index = 1, math.min(#state.selection, TILES) do
    local actor = state.selection[index]
    hud.stat("health" .. index, actor.health)
    hud.stat("most" .. index, kinds[actor.kind].health)
  end
end

return panel
