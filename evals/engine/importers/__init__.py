"""Turns vendors' exports and testers' transcripts into calls."""

from evals.engine.importers.files import read_calls
from evals.engine.importers.results import Answers, Imported, Unreadable

__all__ = ["Answers", "Imported", "Unreadable", "read_calls"]
