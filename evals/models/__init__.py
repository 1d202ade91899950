from evals.models.calls import CallReview, StoredCall, UploadedCall
from evals.models.recordings import AudioReview, Recording
from evals.models.runs import GuidedFile, GuidedTest, Run
from evals.models.suites import ClinicCase, Schedule
from evals.models.systems import System, SystemVersion, Upload
