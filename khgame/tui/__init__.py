"""The terminal screen. It knows no rules: it shows views and answers decisions."""
