return { name = "wisps", version = "1.0.0" }
