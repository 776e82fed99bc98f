-- Prints lua-language-server's findings in the named files, one a line, and fails if there are any.
-- Usage: colonnade-lua tools/type_report.lua CHECK_JSON FILE...
local boot = require("boot")
local files = require("host.files")
local json = require("dkjson")

local findings = {}
for address, list in pairs(assert(json.decode(assert(files.read(arg[1]))))) do
  local path = address:gsub("^file://", ""):gsub("%%(%x%x)", function(digits)
    return string.char(tonumber(digits, 16))
  end)
  findings[assert(files.real_path(path))] = list
end

local status = 0
for index = 2, #arg do
  for _, finding in ipairs(findings[boot.root .. "/" .. arg[index]] or {}) do
    local at, message = finding.range.start, finding.message:match("[^\n]*")
    print(
      ("%s:%d:%d: %s [%s]"):format(arg[index], at.line + 1, at.character + 1, message, finding.code)
    )
    status = 1
  end
end
return status
