"""`wrap_with`: wraps a value, or adds middleware, a decorator or a statement."""
