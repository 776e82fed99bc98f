-- The camera's paths, for `camera.fly`.
local FORT = { x = 700, y = 420, z = -1500 }
local BEACON = { x = 515, y = 680, z = -1665 }

return {
  opening = {
    { x = -1200, y = 900, z = -6000, look_at = FORT },
    { x = -700, y = 520, z = -2800, look_at = FORT, seconds = 3.5 },
    { x = -500, y = 380, z = -700, look_at = FORT, seconds = 3 },
    { x = 300, y = 110, z = 1400, look_at = FORT, seconds = 3 },
    { x = 250, y = 200, z = 4400, look_at = FORT, seconds = 3 },
    { x = 330, y = 230, z = 5800, yaw = 355, pitch = 0, seconds = 2 },
  },

  ending = {
    { x = 700, y = 660, z = -1600, look_at = BEACON },
    { x = 900, y = 800, z = -1150, look_at = BEACON, seconds = 3 },
    { x = 100, y = 760, z = -100, look_at = BEACON, seconds = 4 },
  },

  afterwards = {
    { x = 100, y = 760, z = -100, look_at = BEACON, seconds = 12 },
    { x = -1000, y = 800, z = -2100, look_at = BEACON, seconds = 12 },
    { x = 1000, y = 800, z = -3200, look_at = BEACON, seconds = 12 },
    { x = 2100, y = 800, z = -1200, look_at = BEACON, seconds = 12 },
  },
}
