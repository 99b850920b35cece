"""The monitor's read-only HTTP API."""
