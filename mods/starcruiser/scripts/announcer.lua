-- Turns the mission's news into messages, sounds, flashes and shakes.
local hud = require("hud")
local palette = require("palette")
local sound = require("sound")
local state = require("state")

local announcer = {}

local AMBER, CYAN, GREEN, RED = palette.AMBER, palette.CYAN, palette.GREEN, palette.RED
local MESSAGE_TICKS = 240

---@class Announcement
---@field text? string
---@field colour? integer of the text
---@field sound? string
---@field stop? string a sound to cut off
---@field flash? integer a colour
---@field shake? number

---@param system string
---@return Announcement
local function damage(system)
  return { text = system .. " DAMAGED", colour = AMBER, sound = "damage" }
end

---@type table<string, Announcement>
local NEWS = {
  launched = { text = "G: GALACTIC MAP     H: HYPERWARP     F1: HELP" },
  fire = { sound = "photon" },
  misfire = { sound = "misfire" },
  enemy_fire = { sound = "enemy_photon" },
  explosion = { sound = "blast" },
  kill = { shake = 0.25 },
  sector_clear = { text = "SECTOR CLEAR", colour = GREEN, sound = "chime", shake = 0.25 },
  shields_up = { sound = "shields_up", flash = CYAN },
  shields_down = { sound = "shields_down" },
  shield_hit = { sound = "shield_hit", flash = CYAN, shake = 0.5 },
  hull_hit = { sound = "hull_hit", flash = RED, shake = 1 },
  collision = { text = "COLLISION", colour = RED, sound = "hull_hit", flash = AMBER, shake = 1 },
  asteroid_ahead = { text = "ASTEROID: TURN OR FIRE", colour = AMBER, sound = "damage" },
  left_tube_damaged = damage("LEFT PHOTON TUBE"),
  right_tube_damaged = damage("RIGHT PHOTON TUBE"),
  engines_damaged = damage("ENGINES"),
  shields_damaged = damage("SHIELDS"),
  computer_damaged = damage("ATTACK COMPUTER"),
  scan_damaged = damage("SECTOR SCAN"),
  radio_damaged = damage("RADIO"),
  no_course = { text = "CHOOSE A SECTOR FIRST", colour = AMBER },
  warp = { text = "HYPERWARP: STEER AT THE MARKER", sound = "warp" },
  arrived = { text = "HYPERWARP COMPLETE", sound = "arrival", stop = "warp", flash = 0xFFFFFF },
  off_course = {
    text = "OFF COURSE",
    colour = AMBER,
    sound = "arrival",
    stop = "warp",
    flash = RED,
  },
  red_alert = { text = "RED ALERT", colour = RED, sound = "alert" },
  unshielded = { text = "RED ALERT: RAISE YOUR SHIELDS (E)", colour = RED, sound = "alert" },
  base_here = { text = "TO DOCK, STOP WITHIN 200 OF THE STARBASE", colour = GREEN },
  docking = { text = "SHUTTLE LAUNCHED: HOLD POSITION", colour = GREEN, sound = "blip" },
  docking_aborted = { text = "DOCKING ABORTED", colour = AMBER, sound = "misfire" },
  repaired = { text = "REFUELLED AND REPAIRED", colour = GREEN, sound = "chime", flash = GREEN },
  base_surrounded = { text = "STARBASE SURROUNDED", colour = RED, sound = "alert" },
  base_lost = { text = "STARBASE LOST", colour = RED, sound = "damage" },
  base_shot = { text = "YOU HAVE DESTROYED A STARBASE", colour = RED, flash = AMBER, shake = 1 },
  won = { text = "ALL ENEMIES DESTROYED", colour = GREEN },
  aborted = { text = "MISSION ABORTED", colour = AMBER, sound = "shields_down", stop = "warp" },
  destroyed = { text = "HULL BREACHED", colour = RED, sound = "blast", flash = RED, shake = 3 },
}

---@param news Announcement
local function announce(news)
  if news.text then
    hud.text("Cockpit/Message", news.text)
    hud.set("Cockpit/Message", "Color", news.colour)
    state.message_ticks = MESSAGE_TICKS
  end
  if news.stop then
    sound.stop(news.stop)
  end
  if news.sound then
    sound.play(news.sound)
  end
  if news.flash then
    state.flash, state.flash_colour = 1, news.flash
  end
  state.shake = math.max(state.shake, news.shake or 0)
end

---@param mission Mission
function announcer.tick(mission)
  state.flash, state.shake = math.max(0, state.flash - 0.035), state.shake * 0.92
  state.message_ticks = math.max(0, state.message_ticks - 1)
  for index, name in ipairs(mission.news) do
    announce(NEWS[name])
    mission.news[index] = nil
  end
  hud.visible("Cockpit/Message", state.message_ticks > 0)
end

return announcer
