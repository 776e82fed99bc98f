-- What tests and benchmarks share: temporary folders, and running the real executable.
local boot = require("boot")
local files = require("host.files")

local support = {
  root = boot.root,
  executable = boot.executable:match("^(.*)/") .. "/colonnade",
  rounds = tonumber(os.getenv("ROUNDS") or 1), -- how many times longer fuzzers search
}

-- One word for the shell.
function support.quote(word)
  return "'" .. tostring(word):gsub("'", "'\\''") .. "'"
end

local scratch, folders = nil, 0

-- Writes { ["levels/a.sheet"] = text, ... } under a folder.
function support.write(folder, contents)
  for path, bytes in pairs(contents) do
    assert(files.write(folder .. "/" .. path, bytes))
  end
end

function support.read(path)
  return assert(files.read(path))
end

-- A new folder holding `contents`, removed when the test ends.
function support.folder(contents)
  if not scratch then
    local mktemp <close> = assert(io.popen("mktemp -d"))
    scratch = setmetatable({ path = mktemp:read("l") }, {
      __gc = function(self)
        os.execute("rm -rf " .. support.quote(self.path))
      end,
    })
  end
  folders = folders + 1
  local folder = scratch.path .. "/" .. folders
  assert(files.make_folder(folder))
  support.write(folder, contents or {})
  return folder
end

-- The shell line for a program and its arguments. `options` may have `folder`, the working folder,
-- and `env`, a table of variables. The user's own settings, saves and mods stay out of reach.
function support.command_line(words, options)
  options = options or {}
  support.home = support.home or support.folder()
  local line = { "cd", support.quote(options.folder or "."), "&& exec env" }
  line[#line + 1] = support.quote("XDG_DATA_HOME=" .. support.home)
  line[#line + 1] = support.quote("XDG_CONFIG_HOME=" .. support.home)
  for name, value in pairs(options.env or {}) do
    line[#line + 1] = support.quote(name .. "=" .. value)
  end
  for _, word in ipairs(words) do
    line[#line + 1] = support.quote(word)
  end
  return table.concat(line, " ")
end

-- Runs a program, and returns { status, out, err }. Death by a signal is status 128 + its number.
function support.execute(words, options)
  local errors = support.folder() .. "/stderr"
  local process = assert(io.popen(support.command_line(words, options) .. " 2>" .. errors))
  local out = process:read("a")
  local _, how, status = process:close()
  return {
    status = how == "signal" and 128 + status or status,
    out = out,
    err = support.read(errors),
  }
end

-- Runs colonnade: support.colonnade({ "check", folder }).
function support.colonnade(words, options)
  return support.execute({ support.executable, table.unpack(words) }, options)
end

-- Ends the test file, reporting it as skipped.
function support.skip(why)
  print("skipped: " .. why)
  os.exit(77, true)
end

-- The last line of a test file: runs its global Test* suites and test* functions.
function support.run()
  os.exit(require("luaunit").LuaUnit.run() == 0, true)
end

return support
