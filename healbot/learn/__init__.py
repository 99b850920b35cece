"""Fix templates from people's edits."""
