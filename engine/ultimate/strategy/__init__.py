"""How the bots judge Ultimate, and which moves they try. No rule depends on this."""
