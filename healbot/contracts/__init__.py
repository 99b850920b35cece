"""Rules from YAML, and the scan that finds where they are broken."""
