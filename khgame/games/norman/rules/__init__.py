"""The rules that every battle shares. docs/norman/rules.md is their manual."""
