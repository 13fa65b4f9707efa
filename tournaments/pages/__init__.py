"""The pages under /tournaments and /join."""
