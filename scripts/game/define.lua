--- The functions with which scripts say what their game is. A reload runs the scripts again and
--- forgets what they said before.
local console = require("game.console")
local hooks = require("game.hooks")
local input = require("game.input")
local keywords = require("level.keywords")
local kinds = require("game.kinds")
local plain = require("game.plain")
local rules = require("game.rules")
local world = require("game.world")

local define = {}

---@alias Hook
---| "start" # (level): a level has begun, with its entities in place
---| "finish" # (level): it is about to end
---| "tick" # (): sixty times a second, before entities think
---| "moved" # (): each tick, once the entities have moved
---| "input" # (action, down)
---| "spawn" # (entity)
---| "touch" # (entity, other): each tick that they touch
---| "use" # (entity, user)
---| "damage" # (entity, amount, source): return a number to change the amount
---| "death" # (entity, source): return true to keep the entity
---| "blocked" # (entity, other): `other` is nil for scenery
---| "enter" # (trigger, entity)
---| "leave" # (trigger, entity)
---| "use_block" # (block, user)
---| "mover" # (block, event, entity): "start", "stop", "blocked" or "locked"
---| "camera" # (camera, fraction): change it to move the eye
---| "strips" # (array, canvas): rewrite the draw array before it is pushed
---| "foreground" # (canvas): what the player holds, over the view and under the HUD
---| "draw" # (canvas): text and images over the view
---| "reload" # (path): a file has been taken up

local HOOKS = {}
for name in
  ([[start finish tick input spawn touch use damage death blocked enter leave use_block
  moved mover camera strips foreground draw reload]]):gmatch("%S+")
do
  HOOKS[name] = true
end

local function check(caller, name, value, wanted)
  if hooks.depth > 0 then
    error(
      ("game.%s belongs at the top level of a script: "):format(caller)
        .. "what a hook registers could not be saved or reloaded",
      0
    )
  end
  rules.expect(caller, "a name", name, "string")
  rules.expect(caller, "a second argument", value, wanted)
end

---Names typed in sheets and the console are one word, in any letter case.
local function word(caller, name)
  if not name:find("^[%a_\128-\255][%w_.\128-\255-]*$") then
    error(
      ("game.%s needs a name of one word that begins with a letter, not '%s'"):format(caller, name),
      0
    )
  end
  return name:lower()
end

local function check_fields(caller, given, types)
  for _, key in ipairs(plain.keys(given)) do
    rules.expect(caller, "`" .. key .. "`", given[key], rules.find(types, caller .. " option", key))
  end
end

---Calls a function whenever something happens. Handlers run in the order they were registered.
---@param hook Hook
---@param run function
function define.on(hook, run)
  check("on", hook, run, "function")
  rules.find(HOOKS, "hook", hook)
  local all = rules.current.hooks
  all[hook] = all[hook] or {}
  table.insert(all[hook], { run = run })
end

---Defines a type of entity, or changes the given fields of one that exists, such as "player".
---Its hooks are spawn, think, touch, use, damage, death and blocked.
---@param name string
---@param definition table defaults for its entities' fields, and hooks
function define.entity(name, definition)
  check("entity", name, definition, "table")
  kinds.define(word("entity", name), definition)
end

---Names a function for `game.after` and `game.every`.
---@param name string
---@param run function
function define.handler(name, run)
  check("handler", name, run, "function")
  rules.current.handlers[name] = { run = run }
end

---Defines steps for `game.begin`. Each returns the seconds to wait before the next (nothing for one
---tick), or false to be tried again on the next tick.
---@param name string
---@param steps {[1]: string, [2]: function}[] each a name and a function
function define.sequence(name, steps)
  check("sequence", name, steps, "table")
  local sequence = { by_name = {} }
  for index, step in ipairs(steps) do
    rules.expect("sequence", 'steps like { "name", function }', step, "table")
    rules.expect("sequence", "each step's name", step[1], "string")
    rules.expect("sequence", "each step's code", step[2], "function")
    if sequence.by_name[step[1]] then
      error(("sequence '%s' has two steps named '%s'"):format(name, step[1]), 0)
    end
    sequence[index], sequence.by_name[step[1]] = { name = step[1], run = step[2] }, index
  end
  rules.current.sequences[name] = sequence
end

---Adds a console command, which input files and recordings can use too. Its `arguments` are
---written like "ITEM:word [COUNT]", and what `run` returns is printed.
---@param name string
---@param command {arguments?: string, help?: string, run: fun(...): string?}
function define.command(name, command)
  check("command", name, command, "table")
  check_fields("command", command, { arguments = "string", help = "string", run = "function" })
  rules.expect("command", "`run`", command.run, "function")
  console.define(rules.current.commands, word("command", name), command)
end

---Adds an input action: the commands `+name` and `-name`, and the keys that send them.
---@param name string
---@param action? {keys?: string[], help?: string} keys such as "F", "Left Shift", "Mouse2", "Pad B"
function define.action(name, action)
  action = action or {}
  check("action", name, action, "table")
  check_fields("action", action, { keys = "table", help = "string" })
  name = word("action", name)
  local keys = {}
  for index, key in ipairs(action.keys or {}) do
    rules.expect("action", "each key's name", key, "string")
    keys[index] = key
  end
  rules.current.actions[name] = { name = name, keys = keys, help = action.help or name }
end

local function keyword_reader(name, repeats)
  return function(target, _, ...)
    local count, value = select("#", ...), ...
    if count > 1 then
      value = { ... }
    elseif value == nil then
      value = true
    end
    if repeats then
      target.properties[name] = target.properties[name] or {}
      table.insert(target.properties[name], value)
    else
      target.properties[name] = value
    end
  end
end

---Adds a keyword to sheets. Its value, or list of values, lands in the `properties` of the level or
---of the entry it is written under; under a `spawn`, in the entity's fields. `on` lists entries
---such as "block", "trigger" and "spawn"; without it, the keyword describes the level.
---@param name string
---@param keyword {arguments?: string, on?: string[], repeats?: boolean, help?: string}
function define.keyword(name, keyword)
  check("keyword", name, keyword, "table")
  check_fields(
    "keyword",
    keyword,
    { arguments = "string", on = "table", repeats = "boolean", help = "string" }
  )
  name = word("keyword", name)
  local description = plain.copy(keyword) --[[@as Keyword]]
  for _, group in ipairs(description.on or {}) do
    rules.expect("keyword", "each name in `on`", group, "string")
  end
  description.name, description.help = name, keyword.help or ""
  description.read = keyword_reader(name, keyword.repeats)
  table.insert(rules.current.undo, (keywords.define(description)))
  rules.current.keywords[name] = description
end

---Adds a level that a function writes. `math.random` starts from the seed that
---`game.change_level` gave, or 0; the function must depend on nothing else that changes.
---@param name string
---@param generate fun(seed: integer): string returns the text of a sheet
function define.generator(name, generate)
  check("generator", name, generate, "function")
  rules.current.levels[name:lower()] = { run = generate }
end

---Fills each frame's empty draw array in place of the engine's view. Billboards are added after.
---@param draw fun(array: DrawArray, canvas: Canvas)
function define.view(draw)
  check("view", "", draw, "function")
  rules.current.view = { run = draw }
end

---Makes a set of rules the current one; with none, a new set that holds only the engine's own.
---@param set? Rules
function define.use(set)
  local old = rules.current
  for index = #old.undo, 1, -1 do
    table.remove(old.undo, index)()
  end
  if not set then
    set = rules.new()
    kinds.add_builtin(set)
    input.add_builtin(set)
    console.add_builtin(set)
  end
  for _, name in ipairs(plain.keys(set.keywords)) do
    table.insert(set.undo, keywords.define(set.keywords[name]))
  end
  rules.activate(set)
end

---Says that a table of `game.state` is the game itself, and that the player, the keys, the HUD and
---every state not named here only watch it. Those are still saved, but the hash leaves them out.
---@param name string
function define.hash_only(name)
  check("hash_only", name, name, "string")
  rules.find(world.sim.states, "state", name)
  rules.current.hashed = rules.current.hashed or {}
  table.insert(rules.current.hashed, name)
end

return define
