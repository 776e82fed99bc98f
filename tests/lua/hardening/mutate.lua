-- Damages a file a little, as a slip of the hand or of a disk would.
local mutate = {}

local function pick(list)
  return list[math.random(#list)]
end

local WILD = { "", '"', "\0", "\xFF\xFE", "%s%d", ("w"):rep(300), ("("):rep(300), "../a", "a/" }
for word in
  ([[0 -0 1 -1 0.5 1e-9 1e-300 0.001 90 179.999 180 360 1000 65536 999999 -1000000 1e7 1e308 1e999
  nan inf 0/0 9223372036854775807 -9223372036854775808 4294967296 0x 0xFFFFFFFFF . - ( ) { } {} [] =
  , # $parent @ & nil null true end]]):gmatch("%S+")
do
  WILD[#WILD + 1] = word
end

-- Replaces one of the pattern's matches with what `change` makes of it.
local function replace(text, pattern, change)
  local _, count = text:gsub(pattern, "")
  local chosen = math.random(math.max(count, 1))
  return (
    text:gsub(pattern, function(found)
      chosen = chosen - 1
      return chosen == 0 and change(found) or nil
    end)
  )
end

local function any(text, pattern)
  local chosen = ""
  replace(text, pattern, function(found)
    chosen = found
  end)
  return chosen
end

local function splice(bytes, piece, replaced)
  local at = math.random(#bytes + 1)
  return bytes:sub(1, at - 1) .. piece .. bytes:sub(at + replaced)
end

local NUMBER, WORD, LINE = "%-?%f[%w][%d.]+", "[%w_.$/-]+", "[^\n]+\n"

-- `donor` is a sound file of the same kind, to take words and lines from.
function mutate.text(text, donor)
  local way = math.random(20)
  if way == 1 then
    return mutate.bytes(text)
  end
  local pattern = way <= 8 and NUMBER or way <= 14 and WORD or LINE
  return replace(text, pattern, function(found)
    local other = any(donor, pattern)
    return pick(
      pattern == LINE and { "", other, found .. other, found:rep(2) } or { other, pick(WILD) }
    )
  end)
end

function mutate.bytes(bytes)
  local way, size = math.random(12), pick({ 1, 2, 4 })
  if way == 1 then
    return bytes:sub(1, math.random(0, #bytes))
  elseif way == 2 then
    local from = math.random(#bytes + 1)
    return splice(bytes, bytes:sub(from, from + math.random(0, 16)), math.random(0, 16))
  end
  local top = 1 << 8 * size - 1
  local value = pick({ 0, 1, 2, top - 1, top, 2 * top - 1, math.random(0, 255), math.random(top) })
  local changed
  for _ = 1, 4 do -- runs of padding and of pixels teach little, so it prefers small numbers' places
    local at = math.random(math.max(#bytes - size + 1, 1))
    changed = bytes:sub(1, at - 1) .. ("<I" .. size):pack(value) .. bytes:sub(at + size)
    if bytes:sub(at, at + 3):find("[^\0]\0") then
      break
    end
  end
  return changed
end

return mutate
