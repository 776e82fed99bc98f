-- What there is to fight with. Save this file during a battle, and the figures change at once.

---Distances are in units, and times in steps of a 24th of a second.
---@class BattleWeapon
---@field damage integer
---@field range number between the two bodies' edges
---@field reload integer
---@field flight integer from the shot to the hit
---@field splash? number enemies this near the hit take half as much
---@field ground_only? boolean

---@class UnitKind
---@field title string
---@field about string
---@field health integer
---@field radius number
---@field height number
---@field speed? number a step; a kind with none is a building
---@field altitude? number it flies this high, over anything
---@field weapon? BattleWeapon
---@field cost? integer ore
---@field time? integer to train it
---@field trains? string[]
---@field income? integer ore a second

---@type table<string, UnitKind>
return {
  trooper = {
    title = "Trooper",
    about = "Cheap infantry",
    health = 70,
    radius = 12,
    height = 42,
    speed = 3.6,
    cost = 50,
    time = 24,
    weapon = { damage = 4, range = 220, reload = 18, flight = 5 },
  },
  strider = {
    title = "Strider",
    about = "A walker with a long reach",
    health = 190,
    radius = 20,
    height = 72,
    speed = 3.4,
    cost = 125,
    time = 72,
    weapon = { damage = 13, range = 300, reload = 30, flight = 7 },
  },
  tank = {
    title = "Tank",
    about = "Shells crowds; cannot hit fliers",
    health = 260,
    radius = 26,
    height = 38,
    speed = 2.8,
    cost = 200,
    time = 96,
    weapon = {
      damage = 30,
      range = 420,
      reload = 72,
      flight = 14,
      splash = 50,
      ground_only = true,
    },
  },
  wasp = {
    title = "Wasp",
    about = "Fast; flies over cliffs and water",
    health = 120,
    radius = 20,
    height = 26,
    speed = 5.2,
    altitude = 120,
    cost = 125,
    time = 72,
    weapon = { damage = 8, range = 180, reload = 18, flight = 5 },
  },
  keep = {
    title = "Keep",
    about = "Lose it, and the battle is lost",
    health = 1200,
    radius = 104,
    height = 190,
    income = 14,
    trains = { "trooper" },
  },
  works = {
    title = "Works",
    about = "Builds machines",
    health = 700,
    radius = 84,
    height = 110,
    trains = { "strider", "tank", "wasp" },
  },
  drill = {
    title = "Drill",
    about = "Brings up ore",
    health = 350,
    radius = 52,
    height = 130,
    income = 26,
  },
  turret = {
    title = "Turret",
    about = "Guards the ground near it",
    health = 300,
    radius = 32,
    height = 84,
    weapon = { damage = 12, range = 320, reload = 24, flight = 7 },
  },
}
