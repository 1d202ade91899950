"""Turning what a patient typed into the answer to one question."""
