"""What a parsed file is built from: the trees of the two kinds of grammar, and the index of its words."""
