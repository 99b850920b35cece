"""Detectors find violations in files, and find them again once the files are edited."""
