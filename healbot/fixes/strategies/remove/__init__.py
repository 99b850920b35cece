"""`remove_pattern`: deletes a statement, comment, attribute or member."""
