"""Runs the matchers over many files: a prefilter, the work on each file, and the processes that share it."""
