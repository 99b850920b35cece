"""Turns an example into the templates that could explain it."""
