"""What a checked fix must still pass: protected paths, detection again, and the team's commands."""
