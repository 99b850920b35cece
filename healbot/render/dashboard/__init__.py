"""The monitor as a page, as Markdown and as text."""
