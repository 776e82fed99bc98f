-- Prints the man page, from the commands' own definitions.
local argparse = require("argparse")
local commands = require("commands")
local system = require("host.system")

local INTRODUCTION = [[
.SH NAME
colonnade \- a first-person engine for games made of text files
.SH SYNOPSIS
.B colonnade
[\fICOMMAND\fR] [\fITARGET\fR] [\fIOPTION\fR...]
.SH DESCRIPTION
Plays, checks and packs levels written as block sheets and modules written in Lua.
.I TARGET
is a sheet, a module folder, a module zip, or the name of a bundled module.
With no command it plays.
.TP
.B \-\-version
Prints the version.
.TP
.B \-\-licences
Prints the licences of the engine and of the libraries inside it.
.SH COMMANDS]]

local ENDING = [[
.SH EXIT STATUS
0 done, 1 the content or a script is at fault, 2 the command line is.
.SH SEE ALSO
The manual, in
.I share/doc/colonnade
under the folder that Colonnade is installed in.]]

---@param text string
---@return string
local function escaped(text)
  local roff = text:gsub("[\\-]", { ["\\"] = "\\e", ["-"] = "\\-" }):gsub("`(.-)`", "\\fB%1\\fR")
  return "\\&" .. roff:gsub("%s+", " ")
end

print(('.TH COLONNADE 1 "" "Colonnade %s"'):format(system.version))
print(INTRODUCTION)
for _, name in ipairs(commands.NAMES) do
  local command, parser = require("commands." .. name), argparse(name):add_help(false)
  command.describe(parser)
  print(".SS colonnade " .. name)
  print(escaped(command.summary))
  for _, elements in ipairs({ parser._arguments, parser._options }) do
    for _, element in ipairs(elements) do
      print(".TP\n.B " .. escaped(table.concat(element:_get_label_lines(), ", ")))
      print(escaped(element:_get_description()))
    end
  end
end
print(ENDING)
