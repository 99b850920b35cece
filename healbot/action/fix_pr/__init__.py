"""The fix branch, its commits and its pull request."""
