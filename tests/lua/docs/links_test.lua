-- Every relative link and picture in the README and the docs leads somewhere.
local files = require("host.files")
local lu = require("luaunit")
local support = require("support")

local function prose_of(path)
  return (support.read(path):gsub("```.-```", ""))
end

local function has_heading(path, anchor)
  for heading in ("\n" .. prose_of(path)):gmatch("\n#+ ([^\n]*)") do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

function test_links_resolve()
  local pages, broken, count = { "README.md" }, {}, 0
  for _, name in ipairs(files.list(support.root .. "/docs")) do
    pages[#pages + 1] = name:find("%.md$") and "docs/" .. name or nil
  end
  for _, page in ipairs(pages) do
    local own = support.root .. "/" .. page
    for link in prose_of(own):gsub("`[^`\n]*`", ""):gmatch("%]%(([^):]*)%)") do
      local file, anchor = link:match("^([^#]*)#?(.*)$")
      local path = file == "" and own or own:match("^.*/") .. file
      if not files.kind(path) or anchor ~= "" and not has_heading(path, anchor) then
        broken[#broken + 1] = page .. ": " .. link
      end
      count = count + 1
    end
  end
  lu.assertEquals(broken, {})
  lu.assertTrue(count > #pages)
end

support.run()
