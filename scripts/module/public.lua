-- The engine's scripts that modules may `require`. Nothing reachable from them may touch real
-- files, the clock or the engine's globals. The API reference is made from these files.
return {
  "camera",
  "combat",
  "game",
  "host.collide",
  "host.figure",
  "host.font",
  "host.mesh",
  "host.queue",
  "host.texture",
  "hud",
  "maths",
  "navigation",
  "navigation.search",
  "sound",
}
