"""`gridlock mcp`: a server's public API, as tools for any MCP client."""
