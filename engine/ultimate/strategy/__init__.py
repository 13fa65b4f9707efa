"""How the bots judge Ultimate with specials, and which moves they try. No rule depends on this."""
