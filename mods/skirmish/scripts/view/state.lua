-- The watcher's own state. It is saved with the game, but is no part of the battle's hash.
local game = require("game")

---What the view remembers of a unit that it has been shown.
---@class Actor
---@field id integer
---@field kind string
---@field owner BattleSide
---@field x number
---@field y number
---@field z number
---@field dx number how far it went in the latest step
---@field dy number
---@field dz number
---@field dx2 number and in the step before
---@field dy2 number
---@field dz2 number
---@field lift number its height above the ground
---@field yaw number degrees
---@field pose Pose
---@field posed integer the step when that began
---@field health integer
---@field seen integer the latest step that it was shown in

---@alias Mode "watch"|"command"|"pilot"
---@alias Circle {x: number, y: number, z: number, radius: number, colour: integer}

---@class ViewWatcher
---@field mode Mode
---@field side BattleSide whose units it may order
---@field speed number
---@field paused boolean
---@field step integer how many it has been shown
---@field clock number sixtieths of the way to the next
---@field rate number what the latest tick added to that
---@field actors Actor[]
---@field by_id table<integer, Actor>
---@field effects ViewEffect[]
---@field selection Actor[]
---@field pointed? Actor what is under the crosshair
---@field held? integer ticks for which the select key has been
---@field sweep? Circle what is being selected
---@field beacon? Circle where an order has just been given
---@field piloted? Actor
---@field steering? boolean its keys gave an order at the latest step
---@field help boolean
---@field scored integer the step that the HUD's counts and minimap are of
---@field shown? string what its panels are of
return game.state("watcher", { mode = "watch", side = 1, speed = 1, paused = false, help = true })
