"""The SSH side of the server: listening, logging in, and a terminal for each connection."""
