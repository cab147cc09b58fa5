"""Reading and checking chapter files."""
