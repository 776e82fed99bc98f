-- What a sheet may name a constant, and the values it may give one.

local expression = require("text.expression")
local show = require("text.tokens").show

local constants = {}

---@param outer Scope
---@return Scope
function constants.scope_in(outer)
  return setmetatable({}, { __index = outer })
end

---@param line Line
---@param index integer
---@param name string
---@return string? name in lower case
function constants.name(line, index, name)
  if expression.is_name(name) then
    return name:lower()
  end
  line:error(index, show(name) .. " cannot name a constant; use letters, digits and _")
end

---What some text gives a constant: a number, or a word such as a material.
---@param line Line
---@param index integer where errors are reported
---@param text string
---@param scope Scope
---@return number|string|false
function constants.value(line, index, text, scope)
  if text:find("^0[xX]%x%x%x%x%x%x$") then
    return text
  end
  local value, why = scope[text:lower()], nil
  if not value then
    value, why = expression.value(text, scope)
  end
  local first = text:match("^/?([%a_\128-\255][%w_\128-\255]*)[%w_./\128-\255-]*$")
  if not value and first and type(scope[first:lower()]) ~= "number" then
    return text
  end
  return value or line:error(index, show(text) .. ": " .. expression.explain(why, scope))
end

return constants
