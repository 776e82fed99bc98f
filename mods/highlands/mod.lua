return { name = "highlands", title = "Highlands", version = "1.0.0", level = "glen" }
