"""Names that survive a fix resolve as before, new names resolve to what was meant, and exported names stay."""
