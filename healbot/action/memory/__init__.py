"""What the Action records between runs, and learns from people's answers."""
