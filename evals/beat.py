from datetime import timedelta
from typing import Any

BEAT: dict[str, dict[str, Any]] = {
    "Read waiting uploads": {
        "task": "evals.tasks.read_uploads",
        "schedule": timedelta(seconds=3),
        "options": {"expires": 60},
    },
    "Judge waiting calls": {
        "task": "evals.tasks.judge_calls",
        "schedule": timedelta(seconds=3),
        "options": {"expires": 60},
    },
    "Start due runs, and pick up waiting ones": {
        "task": "evals.tasks.start_runs",
        "schedule": timedelta(seconds=5),
        "options": {"expires": 60},
    },
    "Listen to waiting recordings": {
        "task": "evals.recording_tasks.listen",
        "schedule": timedelta(seconds=5),
        "options": {"expires": 60},
    },
}
