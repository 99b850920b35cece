"""The planting trial: plants violations in small programs, heals them, and runs the code before and after."""
