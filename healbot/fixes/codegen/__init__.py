"""Writes new code in the layout of the code around it."""
