"""GitHub's API and the runner's files."""
