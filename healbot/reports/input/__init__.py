"""Opens reports, and keeps them within the limits."""
