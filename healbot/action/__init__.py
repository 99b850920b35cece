"""The run on GitHub: event, heal, deliver, save."""
