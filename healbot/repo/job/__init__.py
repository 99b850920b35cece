"""A CI job's checkout: reading it, and lending it to commands."""
