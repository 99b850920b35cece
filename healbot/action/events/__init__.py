"""One module for each kind of GitHub event. `table.py` says which handles which."""
