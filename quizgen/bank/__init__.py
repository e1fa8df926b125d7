"""Reads, checks and compiles templates."""
