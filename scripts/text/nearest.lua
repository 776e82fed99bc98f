-- Finds the name that a user probably meant.

local nearest = {}

local byte, min = string.byte, math.min

---How many letters must be added, dropped, changed or swapped to turn `a` into `b`.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local older, above, row = {}, {}, {}
  for j = 0, #b do
    row[j] = j
  end
  for i = 1, #a do
    older, above, row = above, row, older
    row[0] = i
    local letter = byte(a, i)
    for j = 1, #b do
      local other = byte(b, j)
      local cost = min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (letter == other and 0 or 1))
      if i > 1 and j > 1 and letter == byte(b, j - 1) and other == byte(a, i - 1) then
        cost = min(cost, older[j - 2] + 1)
      end
      row[j] = cost
    end
  end
  return row[#b]
end

nearest.distance = distance

---The name most like `word` in any letter case, if one is close. Their order does not matter.
---@param word string
---@param names string[]
---@return string?
function nearest.find(word, names)
  word = word:lower()
  local best, least = nil, min(#word // 3 + 1, 4)
  for _, name in ipairs(names) do
    if math.abs(#name - #word) <= least then
      local cost = distance(word, name:lower())
      if cost < #word and (cost < least or cost == least and (not best or name < best)) then
        best, least = name, cost
      end
    end
  end
  return best
end

---The end of a message: `; did you mean 'NAME'?`, or nothing if no name is close.
---@param word string
---@param names string[]
---@return string
function nearest.hint(word, names)
  local name = nearest.find(word, names)
  return name and "; did you mean '" .. name .. "'?" or ""
end

return nearest
