"""The comment, the tracking issue and inline suggestions."""
