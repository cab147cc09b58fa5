"""Read-only queries on a battle, for the screen and the command line."""
