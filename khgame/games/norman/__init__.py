"""Norman Conquests: seven battles on a hex map."""
