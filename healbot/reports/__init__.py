"""Test output in, failed rules out."""
