"""Commit messages, pull requests and comments."""
