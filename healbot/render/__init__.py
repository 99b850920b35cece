"""Text for people and other tools, with users' text kept inert."""
