"""Play over SSH: the server, its lobby, and the tables that connections share."""
