"""A sample repository and a local forge that the real Action runs against."""
