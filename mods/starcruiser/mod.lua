-- A whole game with no blocks: rules as plain data, meshes in a free view, and a cockpit layout.
return { name = "starcruiser", title = "Star Cruiser", version = "0.1.0", level = "space" }
