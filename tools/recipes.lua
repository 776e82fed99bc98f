---What every generator does with its recipes: gathers them, and runs those that were asked for.
local recipes = {}

---Joins the tables of recipes that some scripts return.
---@param prefix string such as "tools.sounds.recipes."
---@param groups string[] the rest of each script's name
---@return table<string, any> recipes by name
---@return table<string, string> groups the one that each came from
function recipes.gather(prefix, groups)
  local all, group_of = {}, {}
  for _, group in ipairs(groups) do
    for name, recipe in pairs(require(prefix .. group)) do
      assert(not all[name], "there are two recipes named " .. name)
      all[name], group_of[name] = recipe, group
    end
  end
  return all, group_of
end

---@param all table<string, any>
---@param asked string[] names; if there are none, every recipe runs, in order of name
---@param run fun(recipe: any, name: string)
function recipes.each(all, asked, run)
  local names = { table.unpack(asked) }
  if not names[1] then
    for name in pairs(all) do
      names[#names + 1] = name
    end
    table.sort(names)
  end
  for _, name in ipairs(names) do
    run(assert(all[name], "there is no recipe named " .. name), name)
  end
end

return recipes
