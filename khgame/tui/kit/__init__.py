"""What any screen is made of: rows of text, lists, panels, maps, keys and colours."""
