"""How much of a real commit healbot finishes after it has seen three of its files: `python -m benchmarks.episodes`."""
