local failure = require("module.failure")
local guard = require("module.guard")
local options = require("commands.options")
local order = require("host.order")
local paths = require("module.paths")
local storage = require("module.storage")
local target = require("module.target")
local testing = require("module.testing")

---Starts a new game and runs a test file's top level among the module's own globals.
---@param args table
---@param module Module
---@param path string
---@return TestCase[]
local function load_cases(args, module, path)
  storage.use_scratch()
  local session = options.open_session(args, { fatal = true, quiet = true })
  local cases, globals = {}, session.scripts:env()
  local test, own_require = testing(session, cases), globals.require
  function globals.require(name)
    return name == "test" and test or own_require(name)
  end
  local text, file = module.mount:read(path)
  local chunk, why = guard.compile(failure.check(text, file), file, globals)
  local finished, result = guard.call(chunk or error(why))
  if not finished then
    error(result)
  end
  -- Tests returned as a table of functions must not pass by never being run.
  for name, run in order.iterator(type(result) == "table" and result or { [path] = result }) do
    cases[#cases + 1] = type(run) == "function" and { name = tostring(name), run = run } or nil
  end
  return cases
end

---@param args table
---@param module Module
---@param path string
---@param report fun(name: string, passed: boolean, why?: any)
local function run_file(args, module, path, report)
  local index = 1
  repeat
    local loaded, cases = pcall(load_cases, args, module, path)
    if not loaded or not cases[index] then
      return report(path, loaded, cases) -- a file with no cases is itself the test
    end
    report(path .. ": " .. cases[index].name, guard.call(cases[index].run))
    index = index + 1
  until index > #cases
end

---@type Command
return {
  summary = "Runs a module's own tests, with no display.",

  describe = function(parser)
    options.module(parser)
    options.level_and_mods(parser)
  end,

  run = function(args)
    local module = target.resolve_module(args.module).module
    local passes, failures = 0, 0
    local function report(name, passed, why)
      print((passed and "ok    " or "FAIL  ") .. name)
      if passed then
        passes = passes + 1
      else
        failures = failures + 1
        io.stderr:write(tostring(why), "\n")
      end
    end
    for _, name in ipairs(module.mount:list("tests", true)) do
      if paths.fold(name):find("%.lua$") then
        run_file(args, module, "tests/" .. name, report)
      end
    end
    storage.use_scratch()
    if passes + failures == 0 then
      io.stderr:write(module.mount:shown("tests"), ": warning: there are no .lua files to run\n")
    end
    print(("%d passed, %d failed"):format(passes, failures))
    return failures == 0 and 0 or 1
  end,
}
