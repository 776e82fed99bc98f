-- A lesson in layouts. Try it over any level: colonnade play TARGET --mod hud
return { name = "hud", version = "0.1.0" }
