"""Runs the linters that a team already has, and turns their reports into violations."""
