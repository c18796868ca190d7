project = "Example"
