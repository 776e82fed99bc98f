---Runs recipes and saves what they make.
local files = require("host.files")
local recipes = require("tools.recipes")

local output = {}

local function save(path, bytes)
  assert(files.write(path, bytes))
  print(path)
end

local function save_animation(folder, name, frames)
  local lines = { "anim " .. name, "  loop  1", "  delay " .. frames.delay }
  for i, frame in ipairs(frames) do
    local file = ("%s%d.png"):format(name, i - 1)
    save(folder .. "/" .. file, frame:png())
    lines[#lines + 1] = "  frame " .. file
  end
  save(("%s/%s.film"):format(folder, name), table.concat(lines, "\n") .. "\n")
end

---Writes NAME.png for a texture, and numbered frames with NAME.film for an animation.
---@param folder string
---@param all table<string, fun(): Texture|{ delay: integer, [integer]: Texture }>
---@param names string[] the recipes to run; all of them if empty
function output.write(folder, all, names)
  recipes.each(all, names, function(recipe, name)
    local made = recipe()
    if type(made) == "table" then
      save_animation(folder, name, made)
    else
      save(("%s/%s.png"):format(folder, name), made:png())
    end
  end)
end

return output
