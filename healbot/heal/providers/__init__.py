"""Providers offer fixes for a rule's violations in a file, and judge nothing."""
