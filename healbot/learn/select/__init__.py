"""Chooses the templates that explain the examples and contradict none."""
