"""Strategies on syntax trees: text in, edits out."""
