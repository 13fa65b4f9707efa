"""CSV files of entrants and results."""
