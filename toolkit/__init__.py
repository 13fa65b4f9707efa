"""Tools for the authors of agents. Nothing here needs Django, a database or a server."""
