return { name = "moonjump", version = "1.0.0" }
