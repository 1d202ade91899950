"""Analyses recordings. Import it only when there is one: its libraries are slow to load."""
