-- The last two seconds of frames as bars, split by who spent the time, and the costliest hooks.
local paint = require("ui.paint")
local profile = require("workbench.profile")

local graph = {}

local FRAMES, ROWS = 120, 8
local BUDGET = 1 / 60 -- seconds; the graph is half as high again
local SMOOTHING = 0.05
local COLOURS = { 0xFF6A5B, 0xFFC94A, 0xD98CFF, 0x52E0C4, 0xFF9CC2, 0xC6E85A }
local ENGINE = { simulation = 0x7FB2FF, view = 0x4A78C0, ["pixels and waiting"] = 0x4A5264 }

local accounts ---@type Account[]?
local bars, frame = {}, 0 -- each bar holds the seconds of each colour

---@param account Account
---@param session Session
---@return integer
local function colour_of(account, session)
  for index, module in ipairs(session.modules) do
    if module.name == account.module then
      return COLOURS[(index - 1) % #COLOURS + 1]
    end
  end
  return ENGINE[account.hook] or ENGINE.simulation
end

---Ends the frame: moves the accounts' time into a bar and into their means.
---@param session Session
local function record(session)
  profile.follow(session, true)
  profile.settle()
  if accounts ~= profile.accounts then
    accounts, bars, frame = profile.accounts, {}, 0
  end
  local bar = {}
  frame = frame + 1
  for _, account in ipairs(profile.accounts) do
    local colour = colour_of(account, session)
    bar[colour] = (bar[colour] or 0) + account.seconds
    account.mean = account.mean + (account.seconds - account.mean) * math.max(SMOOTHING, 1 / frame)
    account.seconds = 0
  end
  bars[frame % FRAMES] = bar
end

-- From the bottom of a bar up.
local STACKING = { table.unpack(COLOURS) }
table.move(
  { ENGINE.simulation, ENGINE.view, ENGINE["pixels and waiting"] },
  1,
  3,
  #COLOURS + 1,
  STACKING
)

---@param canvas Canvas
---@param session Session
function graph.draw(canvas, session)
  record(session)
  local queue, size = canvas.queue, paint.text_size(canvas.width, canvas.height)
  local ranked, total = table.move(profile.accounts, 1, #profile.accounts, 1, {}), 0
  for _, account in ipairs(ranked) do
    total = total + account.mean
  end
  table.sort(ranked, function(a, b)
    return a.mean > b.mean
  end)

  local step, tall, rows = size * 3 // 2, 6 * size, math.min(ROWS, #ranked)
  while rows > 1 and ranked[rows].mean == 0 do
    rows = rows - 1
  end
  local thick = math.max(2, size // 5)
  local width = FRAMES * thick
  local left, top = canvas.width - width - size, 3 * size
  local base = top + step + tall
  paint.box(
    queue,
    left - size,
    top - size // 2,
    width + 2 * size,
    tall + (rows + 2) * step,
    paint.INK,
    0.88
  )
  paint.text(queue, ("%.2f ms a frame"):format(total * 1000), left, top, size, "bold", paint.TEXT)
  paint.text(queue, "line: 60 fps", left + width, top, size, "sans", paint.DIM, "right")
  for age = 0, math.min(frame, FRAMES) - 1 do
    local bar, filled = bars[(frame - age) % FRAMES], 0
    for _, colour in ipairs(STACKING) do
      local reach = math.min(tall, filled + (bar[colour] or 0) / (1.5 * BUDGET) * tall)
      if reach // 1 > filled // 1 then
        paint.box(
          queue,
          left + width - (age + 1) * thick,
          base - reach // 1,
          thick,
          reach // 1 - filled // 1,
          colour
        )
      end
      filled = reach
    end
  end
  paint.box(queue, left, base - tall // 1.5, width, 1, paint.TEXT, 0.6)
  for row = 1, rows do
    local account, y = ranked[row], base + size // 2 + (row - 1) * step
    paint.box(queue, left, y + size // 4, size * 2 // 3, size * 2 // 3, colour_of(account, session))
    paint.text(
      queue,
      account.module .. ": " .. account.hook,
      left + size,
      y,
      size,
      "sans",
      paint.TEXT
    )
    paint.text(
      queue,
      ("%.2f"):format(account.mean * 1000),
      left + width,
      y,
      size,
      "mono",
      paint.TEXT,
      "right"
    )
  end
end

return graph
