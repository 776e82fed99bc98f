return { name = "ripple", version = "1.0.0" }
