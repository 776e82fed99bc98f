-- Writes docs/api.md from the annotations of what modules may require, and of the types that those
-- mention. With --check, only fails if the page is out of date.
local annotations = require("tools.annotations")
local assets = require("module.assets")
local boot = require("boot")
local files = require("host.files")
local order = require("host.order")

local PAGE = boot.root .. "/docs/api.md"
local INTRODUCTION = [[
# API reference

What a module's scripts can `require`, and the types those use. `./dev format` writes this page
from the annotations in `scripts/`, which also give editors their completion. A `?` marks what may
be left out. [Modding](modding.md) is the guide, and [Modules](modules.md) describes the sandbox.
]]

local comments_in, declarations = {}, {}
for _, name in ipairs(assets.engine:list("scripts", true)) do
  local file = "scripts/" .. name
  comments_in[file] = name:find("%.lua$") and annotations.read(file) or {}
  for _, comment in ipairs(comments_in[file]) do
    for index, entry in ipairs(comment.tags) do
      if entry.tag == "class" or entry.tag == "alias" then
        declarations[entry.rest:match("^[%w_.]+")] = { comment = comment, index = index }
      end
    end
  end
end

local lines, mentioned, types = {}, {}, {}

local function write(...)
  table.move({ ... }, 1, select("#", ...), #lines + 1, lines)
end

---Notes the types that some text names, to be described at the end.
---@param text string
---@return string
local function mention(text)
  for name in text:gmatch("%f[%w_.]%u[%w_]*") do
    if declarations[name] and not mentioned[name] then
      mentioned[name], types[#types + 1] = true, name
    end
  end
  return text
end

---@param label string
---@param text string A type and then prose.
local function write_item(label, text)
  local kind, prose = annotations.split_type(text)
  write(("- %s`%s`%s"):format(label, mention(kind), prose ~= "" and ": " .. prose or ""))
end

---@param comment Comment
local function write_text(comment)
  if comment.text[1] then
    write(table.concat(comment.text, "\n"), "")
  end
end

local function end_list()
  if lines[#lines] ~= "" then
    write("")
  end
end

---@param name string
---@param comment Comment
local function write_function(name, comment)
  write(("### %s%s"):format(name, comment.code:match("%b()") or "()"), "")
  write_text(comment)
  for _, entry in ipairs(comment.tags) do
    local parameter, rest = entry.rest:match("^(%S+)%s+(.*)")
    if entry.tag == "param" then
      write_item(("**%s** "):format(parameter), rest)
    elseif entry.tag == "return" then
      write_item("returns ", entry.rest)
    end
  end
  end_list()
end

---Writes the fields or choices that follow a class's or alias's tag.
---@param comment Comment
---@param first integer
local function write_members(comment, first)
  for index = first, #comment.tags do
    local tag, rest = comment.tags[index].tag, comment.tags[index].rest
    local name, typed = rest:gsub("^public ", ""):match("^(%S+)%s+(.*)")
    if tag == "|" then
      write_item("", rest)
    elseif tag ~= "field" then
      break
    elseif name ~= "private" and name ~= "package" then
      write_item(("**%s** "):format(name), typed)
    end
  end
  end_list()
end

---Writes the functions that a file defines on one of its locals.
---@param file string
---@param variable? string
---@param shown string What to call it.
local function write_functions_of(file, variable, shown)
  for _, comment in ipairs(comments_in[file]) do
    local owner, member = comment.code:match("^function ([%w_]+)([.:]%a[%w_]*)%(")
    local first = comment.tags[1] or {}
    if owner and owner == variable and first.tag ~= "private" and first.tag ~= "package" then
      write_function(shown .. member, comment)
    end
  end
end

---@param name string
local function write_type(name)
  local comment, index = declarations[name].comment, declarations[name].index
  local detail = comment.tags[index].rest:sub(#name + 1):match("^%s*(.*)")
  write("## " .. name, "")
  write_text(comment)
  if detail:find("^:") then
    write("Has the fields of " .. mention(detail:match("^:%s*(.*)")) .. ".", "")
  elseif comment.tags[index].tag == "alias" and detail ~= "" then
    write_item("", detail)
  end
  write_members(comment, index + 1)
  write_functions_of(comment.file, comment.code:match("^local ([%w_]+)"), name)
end

---The comment above a function, wherever it was defined.
---@param member function
---@return Comment?
local function comment_of(member)
  local info = debug.getinfo(member, "S")
  for _, comment in ipairs(comments_in[info.source:sub(2)] or {}) do
    if comment.line == info.linedefined then
      return comment
    end
  end
end

---Writes a module that is a script. It is loaded, as it may gather functions from other scripts.
---@param name string
local function write_script(name)
  local module, short = require(name), name:match("[^.]*$")
  for key, member in order.iterator(type(module) == "table" and module or {}) do
    if type(member) == "number" or type(member) == "string" then
      write(("- **%s.%s** is `%s`"):format(short, key, member))
    end
  end
  end_list()
  for key, member in order.iterator(type(module) == "table" and module or { [""] = module }) do
    local comment = type(member) == "function" and comment_of(member)
    if comment then
      write_function(key == "" and short or short .. "." .. key, comment)
    end
  end
end

---Writes a module that is the host's, or is made for each sandbox, from its annotations alone.
---@param name string
local function write_declared(name)
  local short, declared = name:match("[^.]*$"), declarations[name]
  local file = declared and declared.comment.file or "scripts/" .. name:gsub("%.", "/") .. ".lua"
  for _, comment in ipairs(comments_in[file]) do
    if comment.code:find("^local " .. short .. " =") then
      write_text(comment)
      write_members(comment, 2)
    end
  end
  write_functions_of(file, short, short)
end

write(INTRODUCTION)
local names = { table.unpack((require("module.public"))) }
table.move({ "files", "test" }, 1, 2, #names + 1, names)
for _, name in ipairs(names) do
  write(('## require("%s")'):format(name), "")
  if name:find("^host%.") or name == "files" or name == "test" then
    write_declared(name)
  else
    write_script(name)
  end
end
for _, name in ipairs(types) do -- the list grows as types mention others
  write_type(name)
end

local page = table.concat(lines, "\n")
if arg[1] ~= "--check" then
  assert(files.write(PAGE, page))
elseif files.read(PAGE) ~= page then
  io.stderr:write("docs/api.md is out of date; run ./dev format\n")
  return 1
end
