"""Speed and memory, each measured beside a peer or a stated target. Run `python -m benchmarks --help`."""
