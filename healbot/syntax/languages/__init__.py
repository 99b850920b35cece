"""What differs from one language to the next. A new language is one module here and one entry in `syntax`."""
