"""What is next for an entrant, in words: on every page of the site, and in the inbox."""
