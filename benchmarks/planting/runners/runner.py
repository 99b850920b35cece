"""Runs the named programs of the current folder, and prints each one's trace under its name."""

import importlib
import sys

sys.path.insert(0, "")
kit = importlib.import_module("kit")
for name in sys.argv[1:]:
    print(f"\x1e{name}")
    kit.reset()
    try:
        importlib.import_module(f"{name}.main").main()
    except Exception as error:  # noqa: BLE001 - any exception is part of the trace
        print("threw", type(error).__name__)
