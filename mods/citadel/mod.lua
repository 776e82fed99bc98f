return { name = "citadel", title = "Citadel", version = "1.0.0", level = "gate" }
