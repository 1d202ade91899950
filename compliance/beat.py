from datetime import timedelta
from typing import Any

BEAT: dict[str, dict[str, Any]] = {
    "Pause the assistant if it has failed": {
        "task": "compliance.tasks.guard",
        "schedule": timedelta(seconds=5),
        "options": {"expires": 30},
    },
    "Watch thresholds and reviews": {
        "task": "compliance.tasks.watch",
        "schedule": timedelta(seconds=30),
        "options": {"expires": 300},
    },
    "Verify the ledger and remove expired text": {
        "task": "compliance.tasks.nightly",
        "schedule": timedelta(hours=1),
    },
}
