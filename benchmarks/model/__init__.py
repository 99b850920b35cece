"""Scores a model endpoint, or the authors' real fixes in its place, on real commits."""
