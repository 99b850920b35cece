"""A stand-in for GitHub on loopback: one repository, its REST API, git over HTTP, and a runner."""
