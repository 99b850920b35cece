"""The output of `healbot heal`."""
