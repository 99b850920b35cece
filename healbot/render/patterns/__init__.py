"""The output of `healbot learn` and `healbot patterns`."""
