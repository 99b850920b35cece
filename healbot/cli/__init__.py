"""Arguments and environment in, text out. Heavy imports wait until a command runs."""
