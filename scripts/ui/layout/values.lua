-- The kinds of value a property can have. Each reads text from a layout or a Lua value from a
-- script, and gives nil for anything else.
local values = {}

local LARGEST = 1000000

---@class ValueKind
---@field read fun(value: any): any
---@field wants string what a good value looks like

local function word(value)
  return type(value) == "string" and (value:match("%S.*%S") or value:match("%S")) or ""
end

local function number(value)
  local found = type(value) == "number" and value or type(value) == "string" and tonumber(value)
  return found and math.abs(found) <= LARGEST and found or nil
end

---@param least number
---@param most number
---@return ValueKind
function values.between(least, most)
  return {
    wants = ("a number from %d to %d"):format(least, most),
    read = function(value)
      local found = number(value)
      return found and found >= least and found <= most and found or nil
    end,
  }
end

---@param wants string
---@param meanings table<string, any> by lower-case word
---@return ValueKind
function values.one_of(wants, meanings)
  return {
    wants = wants,
    read = function(value)
      return meanings[type(value) == "boolean" and tostring(value) or word(value):lower()]
    end,
  }
end

values.number = values.between(-LARGEST, LARGEST)
values.size = values.between(0, LARGEST)
values.boolean = values.one_of(
  "true or false",
  { ["true"] = true, ["false"] = false, ["1"] = true, ["0"] = false }
)

---@type ValueKind
values.text = {
  wants = "text",
  read = function(value)
    return (type(value) == "string" or type(value) == "number") and tostring(value) or nil
  end,
}

---@type ValueKind
values.name = {
  wants = "a name",
  read = function(value)
    return word(value) ~= "" and word(value) or nil
  end,
}

local PLACES = { min = 0, mid = 0.5, max = 1 }

---@type ValueKind
values.position = {
  wants = "Min, Mid, Max, a fraction or a percentage",
  read = function(value)
    local text = word(value):lower()
    local percent = text:sub(-1) == "%" and number(text:sub(1, -2))
    return PLACES[text] or percent and percent / 100 or number(text)
  end,
}

---Kept as text, since a frame's values are compared and saved as they are.
---@type ValueKind
values.point = {
  wants = "three numbers: x,y,z",
  read = function(value)
    local x, y, z = word(value):match("^([^,]*),([^,]*),([^,]*)$")
    return number(x) and number(y) and number(z) and word(value) or nil
  end,
}

local function channels(text)
  local colour, count = 0, 0
  for part in (text .. ","):gmatch("(.-),") do
    local level = math.tointeger(number(part))
    if not level or level < 0 or level > 255 then
      return nil
    end
    colour, count = colour << 8 | level, count + 1
  end
  return count == 3 and colour or count == 4 and colour ~ 0xFF000000 or nil
end

---A colour is 0xRRGGBB, with its transparency in the byte above.
---@type ValueKind
values.colour = {
  wants = "a colour: r,g,b or a,r,g,b from 0 to 255, or RRGGBB",
  read = function(value)
    if type(value) == "number" then
      return value >= 0 and value <= 0xFFFFFF and math.tointeger(value) or nil
    end
    local digits = word(value):gsub("^0[xX]", ""):match("^%x+$") or ""
    if #digits == 6 or #digits == 8 then
      return tonumber(digits, 16) ~ (#digits == 8 and 0xFF000000 or 0)
    end
    return channels(word(value))
  end,
}

---The text that a layout's markup stands for: <n/> starts a line, <s/> is a space, and tags that
---style their contents are dropped.
---@param text string
---@return string
function values.without_markup(text)
  if text:find("<n/>", 1, true) then
    text = text:gsub(" +", " "):gsub("^ ", "") -- the indentation of a value typed on many lines
  end
  text = text:gsub(" ?<[nN] ?/> ?", "\n"):gsub("<[sS] ?/>", " ")
  return (text:gsub("<[csCS] val=[^<>]*>", ""):gsub("</[csCS]>", ""))
end

return values
