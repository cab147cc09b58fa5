"""Reading and checking siege files."""
