"""Syntax trees, scopes, effects and structural patterns. The only package that knows a language."""
