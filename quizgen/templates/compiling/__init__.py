"""Checks records and compiles them. `template.compile_template` is the one way in."""
