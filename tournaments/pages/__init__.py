"""/tournaments and /tournaments/{id}."""
