-- `colonnade check`: reports all that is wrong with a sheet or a module, in one pass.
local advice = require("level.advice")
local assets = require("module.assets")
local build = require("level.build")
local guard = require("module.guard")
local meshes = require("view.meshes")
local options = require("commands.options")
local origins = require("view.origins")
local plain = require("game.plain")
local pools = require("view.pool")
local problem_lists = require("text.problems")
local rules = require("game.rules")
local sheets = require("level.sheet")
local solids = require("level.solids")
local stage = require("game.stage")
local targets = require("module.target")
local world = require("game.world")

---@param problems Problems
---@param fault Fault|Failure
---@param file string to name if the fault names none
local function add_fault(problems, fault, file)
  problems:error(fault.file or file, fault.line, fault.column, fault.message)
end

---@param name string
---@param pool Pool
---@param opened Stage the level that the session has built already
local function check_level(name, pool, opened)
  local text, file = stage.source(name, 0, pool.problems)
  if text and file then
    local asked, errors = {}, pool.problems.reports
    local sheet = sheets.read(text, file, pool.problems, asked)
    stage.check_spawns(sheet, pool.problems)
    if pool.problems.reports == errors then -- with entries left out, advice would mislead
      local level = stage.is_current(opened, text) and opened.sheet.file == file and opened.level
        or stage.try(build, file, pool.problems, sheet)
      if level then
        advice.check(level, solids(level), rules.current.types.player.defaults, pool.problems)
      end
    end
    for _, spawn in ipairs(sheet.spawns) do
      local kind = rules.current.types[spawn.type]
      local mesh = spawn.properties.mesh or kind and kind.defaults.mesh
      local why = mesh and meshes.lacks(tostring(mesh))
      if why then
        pool.problems:error(spawn.file, spawn.line, spawn.column, why, spawn.via)
      end
      local sprite = spawn.properties.sprite
      if type(sprite) == "string" and not sprite:find("^0[xX]") then
        asked[#asked + 1] = {
          name = sprite,
          file = spawn.file,
          line = spawn.line,
          column = spawn.column,
          via = spawn.via,
        }
      end
    end
    local sound = {}
    for _, ref in ipairs(asked) do
      local is_file = ref.name:lower() ~= "sky" or sheet.sky and ref == sheet.sky.material
      if is_file and not sound[ref.name] then
        sound[ref.name] = not pool:find(ref).faulty
      end
    end
  end
end

---@param target Target
---@param wanted? string
---@return string[]
local function levels_of(target, wanted)
  if wanted or target.sheet then
    return { wanted }
  end
  local names, all, included = {}, plain.keys(stage.names()), {}
  for _, name in ipairs(all) do
    local text, file = stage.source(name, 0, problem_lists.new())
    if text and file and text:lower():find("include", 1, true) then
      for path in next, sheets.read(text, file, problem_lists.new()).included do
        included[path] = included[path] or path ~= "levels/" .. name .. ".sheet"
      end
    end
  end
  for _, name in ipairs(all) do
    local path = "levels/" .. name .. ".sheet"
    -- An included sheet is checked where it is used, unless a ring of them leaves nowhere else.
    local is_level = not included[path] or name == (target.level or ""):lower()
    names[#names + 1] = is_level and assets.rank(path) ~= 1 and name or nil
  end
  return names
end

---Finds the sprite of every entity type, whether or not a level has one.
---@param pool Pool
local function check_sprites(pool)
  for _, name in ipairs(plain.keys(rules.current.types)) do
    local sprite = rules.current.types[name].defaults.sprite
    if type(sprite) == "string" and not sprite:find("^0[xX]") then
      pool:find(origins.of(sprite))
    end
  end
end

---Compiles every script, since one that is not yet required would otherwise fail only in play.
---@param module Module
---@param problems Problems
local function check_scripts(module, problems)
  for _, name in ipairs(module.mount:list("scripts", true)) do
    if name:lower():find("%.lua$") then
      local text, shown = module.mount:read("scripts/" .. name)
      local chunk, why = guard.compile(text or "", shown, {})
      if not text or not chunk then
        add_fault(problems, why or { message = shown }, "scripts/" .. name)
      end
    end
  end
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param problems Problems
---@param what string
---@return integer status
local function conclude(problems, what)
  problems:print()
  local summary = { counted(problems.errors, "error"), counted(problems.warnings, "warning") }
  print(what .. " checked: " .. table.concat(summary, ", "))
  return problems.errors > 0 and 1 or 0
end

---@type Command
return {
  summary = "Reports every problem in a sheet or a module.",
  describe = options.target,
  run = function(args)
    if type(args.target) == "string" and args.target:lower():find("%.sc2layout$") then
      local problems = problem_lists.new()
      require("ui.layout.preview").check(args.target, problems)
      return conclude(problems, "1 layout")
    end
    local target = targets.resolve(args.target, args.mods)
    local session = options.open_session(args, { quiet = true })
    session:tick()
    local problems = problem_lists.new()
    for _, fault in ipairs(session.errors) do
      add_fault(problems, fault, target.module.mount:shown(""))
    end
    for _, problem in ipairs(session.hud.problems.list) do
      problems:add(problem)
    end

    local pool = pools.new(problems)
    local levels = levels_of(target, (args.level or target.sheet) and session.first_level or nil)
    pool:animations()
    for _, name in ipairs(levels) do
      check_level(name, pool, world.stage)
    end
    check_sprites(pool)
    if not target.sheet then
      pool:load_all()
      meshes.check(pool)
    end
    for _, module in ipairs(session.modules) do
      check_scripts(module, problems)
    end

    return conclude(problems, counted(#levels, "level"))
  end,
}
