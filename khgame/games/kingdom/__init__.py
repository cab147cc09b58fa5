"""Kingdom of Heaven: The Crusader States 1097-1291.

docs/kingdom/rules.md is the manual for these rules, and docs/contributing.md is the map of this package.
"""
