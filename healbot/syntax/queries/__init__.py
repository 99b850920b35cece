"""The parts from which `syntax.query` builds a search: compiled patterns, rule objects, and tests of names."""
