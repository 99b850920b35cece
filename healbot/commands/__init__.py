"""One function for each use of healbot."""
