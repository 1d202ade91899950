"""Turns vendors' exports and testers' transcripts into calls."""

from evals.engine.importers.files import read_calls
from evals.engine.importers.merge import merge_calls
from evals.engine.importers.results import Imported, Unreadable

__all__ = ["Imported", "Unreadable", "merge_calls", "read_calls"]
