"""The built-in templates: YAML only. This file makes the folder importable package data."""
