"""The checks that every fix passes, wherever its edits came from."""
