"""Git: files, history, commits and pushes."""
