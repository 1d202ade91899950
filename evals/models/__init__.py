from evals.models.calls import CallAlias, Callback, CallReview, StoredCall, UploadedCall
from evals.models.recordings import AudioReview, Recording
from evals.models.runs import GuidedFile, GuidedTest, Run
from evals.models.suites import ClinicCase, Schedule, Trial
from evals.models.systems import CallFeed, System, SystemVersion, Upload
