"""healbot turns a failed contract check into a small, proven fix.

The public surface is the command line, the Action and the HTTP API. These modules are internal.
"""

__all__ = ["__version__"]
__version__ = "1.1.0"
