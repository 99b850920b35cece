"""The heal loop, its guards and its gates. It writes no state."""
