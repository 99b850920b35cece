"""How each language's formatters and import sorters lay out imports, and which of their options a file follows."""
