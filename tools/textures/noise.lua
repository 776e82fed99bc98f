---Repeatable noise that tiles. The same seed always gives the same picture.
local noise = {}

local floor = math.floor

---A number from 0 to 1 that depends only on its arguments.
---@param seed integer
---@param i? integer
---@param j? integer
---@return number
function noise.hash(seed, i, j)
  local h = (seed + 1) * 0x2545F4914F6CDD1D + (i or 0) * 0x5851F42D4C957F2D
  h = (h ~ (h >> 31)) * 0x14057B7EF767814F + (j or 0) * 0x369DEA0F31A53F85
  h = (h ~ (h >> 29)) * 0x2545F4914F6CDD1D
  return (h >> 40) / 0x1000000
end

---@alias Field fun(x: number, y: number): number

---Gradient noise on a lattice of `across` by `down` cells, taking lattice coordinates.
---@return Field
local function octave(seed, across, down)
  local gx, gy = {}, {}
  for i = 0, across * down - 1 do
    local angle = noise.hash(seed, i) * 2 * math.pi
    gx[i], gy[i] = math.cos(angle), math.sin(angle)
  end
  return function(x, y)
    local i, j = floor(x), floor(y)
    local u, v = x - i, y - j
    local left, right, above, below = i % across, (i + 1) % across, j % down, (j + 1) % down
    above, below = above * across, below * across
    local a = gx[above + left] * u + gy[above + left] * v
    local b = gx[above + right] * (u - 1) + gy[above + right] * v
    local c = gx[below + left] * u + gy[below + left] * (v - 1)
    local d = gx[below + right] * (u - 1) + gy[below + right] * (v - 1)
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    a, c = a + (b - a) * u, c + (d - c) * u
    return a + (c - a) * v
  end
end

---Returns a maker of cloudy fields, about -1 to 1, that repeat every `width` by `height` texels.
---Each is new, with `across` by `down` large features and `octaves` sizes of them.
---@param seed integer
---@param width integer
---@param height integer
---@return fun(across: integer, down: integer, octaves: integer, roughness?: number): Field
function noise.fields(seed, width, height)
  return function(across, down, octaves, roughness)
    local layers = {}
    seed, roughness = seed + 101, roughness or 0.55
    for i = 1, octaves do
      layers[i] = octave(seed * 16 + i, across << (i - 1), down << (i - 1))
    end
    return function(x, y)
      local sum, weight = 0, 1.6
      x, y = x * across / width + 0.37, y * down / height + 0.61
      for i = 1, octaves do
        sum = sum + layers[i](x, y) * weight
        x, y, weight = x * 2, y * 2, weight * roughness
      end
      return sum
    end
  end
end

---0 at `from`, 1 at `to`, and an easy curve between.
---@param from number
---@param to number
---@param value number
---@return number
function noise.step(from, to, value)
  local t = (value - from) / (to - from)
  return t <= 0 and 0 or t >= 1 and 1 or t * t * (3 - 2 * t)
end

return noise
