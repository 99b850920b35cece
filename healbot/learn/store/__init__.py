"""Keeps learnt templates and their examples in the pattern store."""
