-- Times dsda-doom's software renderer turning on the spot in an empty map.
local support = require("support")
local wad = require("import.doom.wad")

local dsda = {}

local PROGRAM = "/usr/games/dsda-doom"
local LUMPS_AFTER_MARKER = 10

-- The whole screen, with nothing over it.
local SETTINGS = {
  videomode = '"Software"',
  use_fullscreen = 0,
  uncapped_framerate = 0,
  render_wipescreen = 0,
  screenblocks = 11,
  hud_displayed = 0,
  hudadd_demoprogressbar = 0,
  show_messages = 0,
  dsda_hide_weapon = 1,
  dsda_auto_key_frame_depth = 0,
}

-- A PWAD of one map whose only thing is the player, facing east.
local function lone_player(iwad, map, x, y)
  local source = wad.new()
  source:add(iwad, support.read(iwad))
  local contents, directory, offset = {}, {}, 12
  for place = 0, LUMPS_AFTER_MARKER do
    local lump = source.lumps[source.named[map].index + place]
    local bytes = lump.name == "THINGS" and ("<i2i2i2i2i2"):pack(x, y, 0, 1, 7) or lump:bytes()
    contents[#contents + 1] = bytes
    directory[#directory + 1] = ("<i4i4c8"):pack(offset, #bytes, lump.name)
    offset = offset + #bytes
  end
  return ("<c4i4i4"):pack("PWAD", #directory, offset)
    .. table.concat(contents)
    .. table.concat(directory)
end

-- A version 1.9 demo that turns left by a 256th of a circle on every tic.
local function turning_demo(map)
  local episode, level = map:match("^E(%d)M(%d)$")
  local header = string.char(109, 3, tonumber(episode) or 1, tonumber(level or map:sub(4)))
  return header .. "\0\0\0\1\0\1\0\0\0" .. ("\0\0\1\0"):rep(2000) .. "\128"
end

-- Returns milliseconds a frame, the eye in Colonnade's axes, and the field of view.
function dsda.time(iwad, map, x, y, width, height)
  local settings = {}
  for name, value in pairs(SETTINGS) do
    settings[#settings + 1] = name .. " " .. value .. "\n"
  end
  local folder = support.folder({
    ["map.wad"] = lone_player(iwad, map, x, y),
    ["turn.lmp"] = turning_demo(map),
    ["race.cfg"] = table.concat(settings),
  })
  local words = { PROGRAM, "-iwad", iwad, "-geom", ("%dx%dw"):format(width, height) }
  local rest = "-file map.wad -config race.cfg -timedemo turn.lmp "
    .. "-nosound -nomouse -nojoy -noautoload -no_message_box"
  for word in rest:gmatch("%S+") do
    words[#words + 1] = word
  end
  local timer = support.executable:gsub("[^/]*$", "libdsda_timer.so", 1)
  local result = support.execute(
    words,
    { folder = folder, env = { HOME = folder, SDL_VIDEODRIVER = "dummy", LD_PRELOAD = timer } }
  )
  local ms, eye_x, eye_y, eye_z, focal = result.out:match("\ntimed (%S+) (%S+) (%S+) (%S+) (%S+)")
  assert(ms, "dsda-doom failed:\n" .. result.out .. result.err)
  return tonumber(ms),
    ("%s,%s,%s"):format(eye_x, eye_z, -eye_y),
    math.deg(2 * math.atan(width / 2 / focal))
end

return dsda
