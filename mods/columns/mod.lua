return { name = "columns", version = "1.0.0" }
