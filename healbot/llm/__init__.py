"""Asks a language model behind an OpenAI-compatible endpoint to rewrite a piece of code. It judges nothing."""
