---The stream that comes with the module: a short fight at the middle ford, put on tape.
local files = require("host.files")

local STEPS = 480
local FORCES = {
  trooper = { { 1, -260, 30, 85, 9 } },
  tank = { { 1, -400, 60, 85, 2 } },
  strider = { { 2, 420, -90, 260, 3 } },
  wasp = { { 2, 250, -620, 200, 4 } },
}

return {
  ambush = function(module, name)
    local session = require("session").open({ target = module, fatal = true })
    local need = session.scripts:env().require
    local battle, tape = need("battle"), need("stream.tape")
    battle.begin(need("field").survey(FORCES))
    tape.start(battle.source)
    for _ = 1, STEPS do
      battle.source.step()
      tape.note(battle.source)
    end
    assert(files.write(("%s/streams/%s.units"):format(module, name), tape.text()))
  end,
}
