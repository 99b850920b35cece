"""A person's working tree: the lock, the writes, and taking them back."""
