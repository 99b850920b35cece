"""Adds the imports that a fix needs, and drops those that it leaves unused."""
