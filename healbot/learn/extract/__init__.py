"""Finds people's fixes in commits, and cuts each down to an example."""
