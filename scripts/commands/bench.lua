local options = require("commands.options")
local system = require("host.system")

local FRAMES_A_TURN = 256

-- stylua: ignore
local FIGURES = {
  "ms_per_frame", "p99_ms", "p99_over_median", "script_ms", "raster_ms", "load_ms", "strips",
  "lua_bytes_per_frame", "host_allocations", "peak_mb", "threads",
}

---@param values number[] sorted in place
---@param share number
---@return number
local function percentile(values, share)
  table.sort(values)
  return values[math.ceil(#values * share)]
end

---Each frame's time over the median of the frames at the same heading.
---@param times number[]
---@return number[]
local function over_median(times)
  local ratios = {}
  for heading = 1, math.min(FRAMES_A_TURN, #times) do
    local same = {}
    for frame = heading, #times, FRAMES_A_TURN do
      same[#same + 1] = times[frame]
    end
    local median = percentile(same, 0.5)
    for _, time in ipairs(same) do
      ratios[#ratios + 1] = time / median
    end
  end
  return ratios
end

---@param args table
---@return table<string, number>
local function measure(args)
  local queues, clock = require("host.queue"), system.clock
  local threads, started = queues.threads(args.threads), clock()
  local session = options.open_session(args, { fatal = true, shown = true })
  local stereo = require("view.stereo").new(args.stereo, args.separation, args.convergence)
  local picture = require("host.texture").new(stereo:whole_width(args.size.width), args.size.height)
  local queue, frames, in_scripts = queues.new(), args.frames, 0
  local at = args.at or {}
  local camera = { x = at.x, y = at.y, z = at.z, yaw = 0, pitch = 0, fov = args.fov }
  local how = { camera = camera, bare = args.bare, hud = args.hud, eye = stereo }

  local function fill(_, width, height)
    local before = clock()
    session:draw(queue, width, height, how)
    in_scripts = in_scripts + clock() - before
  end

  ---@param frame integer
  ---@return number scripts seconds
  ---@return number raster
  local function draw(frame)
    local before = clock()
    camera.yaw = (90 - frame * 360 / FRAMES_A_TURN) % 360
    in_scripts = 0
    stereo:draw(queue, picture, fill)
    return in_scripts, clock() - before - in_scripts
  end

  draw(0)
  local load_time, strips = clock() - started, 0
  for frame = 1, FRAMES_A_TURN do
    draw(frame)
    strips = strips + queue:slots()
  end
  local times, scripts, raster, garbage = {}, 0, 0, 0
  for frame = 1, frames do
    times[frame] = 0
  end
  local allocations = system.memory_allocations()
  for frame = 1, frames do
    local held = collectgarbage("count")
    local script_time, raster_time = draw(frame)
    garbage = garbage + math.max(collectgarbage("count") - held, 0)
    scripts, raster, times[frame] =
      scripts + script_time, raster + raster_time, script_time + raster_time
  end
  allocations = system.memory_allocations() - allocations
  return {
    ms_per_frame = (scripts + raster) / frames * 1000,
    p99_over_median = percentile(over_median(times), 0.99),
    p99_ms = percentile(table.move(times, 1, frames, 1, {}), 0.99) * 1000,
    script_ms = scripts / frames * 1000,
    raster_ms = raster / frames * 1000,
    load_ms = load_time * 1000,
    strips = strips // FRAMES_A_TURN,
    lua_bytes_per_frame = garbage * 1024 / frames,
    host_allocations = allocations,
    peak_mb = system.peak_memory() / 2 ^ 20,
    threads = threads,
  }
end

---@type Command
return {
  summary = "Times frames while turning on the spot, with no display.",

  describe = function(parser)
    options.target(parser)
    options.at(parser)
    options.fov(parser)
    options.size(parser, "1920x1080")
    options.threads(parser)
    options.stereo(parser)
    parser
      :option("--frames", "How many to time, 256 to a turn, after one turn to warm up.", "1024")
      :argname("N")
      :convert(options.integer(1, 1000000))
    parser:flag("--bare", "Leaves out billboards and meshes, but keeps doors.")
    parser:flag("--hud", "Draws the HUD and weapon too.")
    parser:flag("--json", "Prints the figures as one line of JSON.")
  end,

  run = function(args)
    local figures = measure(args)
    for _, name in ipairs(FIGURES) do
      figures[name] = tonumber(("%.5g"):format(figures[name])) --[[@as number]]
      if not args.json then
        print(("%-20s %s"):format(name, figures[name]))
      end
    end
    if args.json then
      print(require("dkjson").encode(figures, { keyorder = FIGURES }))
    end
    return options.drawn_status()
  end,
}
