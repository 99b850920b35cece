"""What healbot knows of web frameworks: routes and their middleware."""
