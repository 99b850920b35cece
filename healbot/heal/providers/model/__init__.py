"""Fixes from a language model, and from the provisional templates that its fixes yield within a run."""
