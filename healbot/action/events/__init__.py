"""One handler for each kind of GitHub event."""
