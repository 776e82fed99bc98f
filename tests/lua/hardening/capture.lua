-- Runs a command in this process, and returns its status and all that it printed.
local commands = require("commands")

-- `work` is a command's words, or a function that returns a status.
return function(work)
  local said, stderr, real_print = {}, io.stderr, print
  local function write(_, ...)
    said[#said + 1] = table.concat({ ... })
  end
  rawset(io, "stderr", { write = write })
  rawset(_G, "print", function(line)
    write(nil, tostring(line), "\n")
  end)
  local finished, status =
    xpcall(type(work) == "table" and commands.main or work, debug.traceback, work)
  rawset(io, "stderr", stderr)
  rawset(_G, "print", real_print)
  if not finished then
    write(nil, tostring(status))
  end
  return finished and (status or 0) or 1, table.concat(said)
end
