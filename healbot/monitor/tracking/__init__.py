"""Why an issue is no longer found: someone fixed it, its file moved, or other code is checked out."""
