"""The output of `healbot check`."""
