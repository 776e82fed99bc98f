-- The camera's flights, and the words shown during them.
local KEEP = { x = 0, y = 300, z = -500 }
local HEART = { x = 0, y = 110, z = 0 }

return {
  CAPTION_SECONDS = 4,

  title = {
    { x = 330, y = 10, z = 400, yaw = -44, pitch = 16, seconds = 14 },
    { x = 440, y = 70, z = 640, yaw = -44, pitch = 13, seconds = 14 },
  },

  opening = {
    skippable = true,
    path = {
      { x = 330, y = 60, z = -300, look_at = { x = 0, y = 380, z = -1140 } },
      { x = 400, y = 330, z = -200, look_at = { x = 0, y = 380, z = -1140 }, seconds = 2 },
      { x = 420, y = 400, z = 480, look_at = KEEP, seconds = 2.5 },
      { x = -260, y = 200, z = 1000, look_at = KEEP, seconds = 3.5 },
      { x = 0, y = 41, z = 1560, yaw = 0, pitch = 0, seconds = 4 },
    },
    captions = {
      "For three hundred years the Heart kept the citadel's clocks.",
      "This morning it woke, and turned its clockwork guard on the town.",
      "You wound it last. You had better stop it.",
    },
  },

  ending = {
    path = {
      { x = 0, y = 60, z = 330, look_at = HEART },
      { x = -120, y = 200, z = 300, look_at = HEART, seconds = 4 },
      { x = -330, y = 520, z = 330, look_at = HEART, seconds = 2.5 },
      { x = -500, y = 330, z = 1200, look_at = HEART, seconds = 2.5 },
    },
    captions = {
      "The Heart breaks. Across the lake, every clock stops.",
      "Tomorrow, the whole town will be late.",
    },
  },

  afterwards = {
    { x = -500, y = 330, z = 1200, look_at = HEART, seconds = 20 },
    { x = 500, y = 260, z = 1300, look_at = HEART, seconds = 20 },
  },
}
