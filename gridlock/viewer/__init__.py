"""`gridlock view`: saved replays on the site's own game page, with no database."""
