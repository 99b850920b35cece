"""The store of fix patterns: matching, tiers, scores and decay."""
