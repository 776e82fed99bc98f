std = "lua54"
max_line_length = 100
self = false

-- LuaUnit finds a file's suites among the globals.
files["tests"] = { ignore = { "11[123]/[Tt]est.*" } }
-- Definitions of the host's functions have arguments and no bodies.
files["scripts/host"] = { unused_args = false, ignore = { "241" } }
