"""Each language's rules for names: what declares one, how far it reaches, and when it has its value."""
