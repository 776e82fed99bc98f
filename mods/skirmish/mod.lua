return { name = "skirmish", title = "Skirmish", version = "0.1.0", level = "valley" }
