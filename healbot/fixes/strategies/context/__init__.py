"""`replace_with` beyond one expression or statement: neighbouring statements, and the code around a match."""
