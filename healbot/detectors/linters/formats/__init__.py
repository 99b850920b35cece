"""One parser for each format of report. `detect` tells the format from the content."""
