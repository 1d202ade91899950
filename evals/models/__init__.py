from evals.models.calls import CallReview, StoredCall, UploadedCall
from evals.models.guided import GuidedFile, GuidedTest
from evals.models.recordings import Listening, Recording
from evals.models.runs import Run
from evals.models.suites import ClinicCase, Schedule
from evals.models.systems import System, Upload

__all__ = [
    "CallReview",
    "ClinicCase",
    "GuidedFile",
    "GuidedTest",
    "Listening",
    "Recording",
    "Run",
    "Schedule",
    "StoredCall",
    "System",
    "Upload",
    "UploadedCall",
]
