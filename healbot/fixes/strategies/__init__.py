"""Strategies turn a template and a rule's violations into edits."""
