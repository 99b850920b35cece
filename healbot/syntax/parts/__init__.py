"""Code by its parts, for comparing and generalising it: tokens, roles, fragments, headers and shown types."""
