-- Everything that changes. Being a game.state, it is saved, hashed, and kept over a reload.
local game = require("game")

---@class CruiserState
---@field difficulty string
---@field seed integer picks the galaxy
---@field mission Mission
---@field screen "title"|"flight"|"help"|"debrief"
---@field behind_help "title"|"flight" the screen that help goes back to
---@field chart? "map"|"scan" the large display that is open in flight
---@field cursor { x: number, y: number, held: integer } motion on the map not yet a whole sector
---@field message_ticks integer for which the message stays
---@field flash number how bright the edges of the view are, 0 to 1
---@field flash_colour integer
---@field shake number how hard the view shakes, 0 to 1
---@field ended_ticks integer since the mission's outcome

return game.state("starcruiser", {
  difficulty = "novice",
  seed = 1,
  screen = "flight",
  behind_help = "flight",
  cursor = { x = 0, y = 0, held = 0 },
  message_ticks = 0,
  flash = 0,
  flash_colour = 0,
  shake = 0,
  ended_ticks = 0,
}) --[[@as CruiserState]]
