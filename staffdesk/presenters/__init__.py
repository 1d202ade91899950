"""Rows arranged for the desk's pages."""
