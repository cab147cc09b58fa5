"""Reading and checking battle files."""
