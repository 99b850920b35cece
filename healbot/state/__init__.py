"""The stored files, and the branch that many runs share."""
