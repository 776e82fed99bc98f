-- Fills the keyword tables of the pages in docs/ from their definitions.
--
--   build/colonnade-lua tools/keyword_reference.lua [--check]
local files = require("host.files")
local root = require("boot").root

local PAGES = {
  { path = "docs/sheets.md", grammar = require("level.keywords").grammar },
  { path = "docs/terrain.md", grammar = require("level.keywords").grammar },
  { path = "docs/filmation.md", grammar = require("level.film").grammar },
}

---The table that a keyword is listed in.
---@param keyword Keyword
---@return string
local function section_of(keyword)
  local home = keyword.on and keyword.on[1]
  if keyword.direct then
    return "directives"
  elseif keyword.name == "ramp" then
    return "ramp"
  elseif not home then
    return keyword.opens and (keyword.name == "anim" and "anim" or "entries") or "level"
  elseif home == "entry" or home == "shape" or home == "anim" or home == "terrain" then
    return home == "entry" and "entries" or home
  end
  return home == "block" and #keyword.on == 1 and "motion" or "surface"
end

for _, page in ipairs(PAGES) do
  local path = root .. "/" .. page.path
  local old = assert(files.read(path))
  local new = old:gsub(
    "(<!%-%- keywords: (%a+) %-%->\n).-(<!%-%- end %-%->)",
    function(open, name, close)
      local rows = page.grammar:reference(function(keyword)
        return section_of(keyword) == name
      end)
      return open .. rows .. close
    end
  )
  if new ~= old and arg[1] == "--check" then
    io.stderr:write(page.path, " is out of date; run tools/keyword_reference.lua\n")
    os.exit(1)
  elseif new ~= old then
    assert(files.write(path, new))
  end
end
