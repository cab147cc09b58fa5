"""Maps of hexes numbered CCRR, for any game: geometry, map files, paths and sight."""
