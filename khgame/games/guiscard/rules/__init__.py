"""The rules of the campaign."""
