"""All that the screen knows of Kingdom of Heaven, behind one presenter."""
