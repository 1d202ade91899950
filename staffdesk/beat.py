from datetime import timedelta
from typing import Any

BEAT: dict[str, dict[str, Any]] = {
    "Send waiting visits to the chart": {
        "task": "staffdesk.tasks.send_to_chart",
        "schedule": timedelta(seconds=15),
        "options": {"expires": 60},
    },
    "Answer requests for a new password": {
        "task": "staffdesk.tasks.send_reset_links",
        "schedule": timedelta(seconds=5),
        "options": {"expires": 60},
    },
    "Remove expired sessions, links, counts and kept files": {
        "task": "staffdesk.tasks.tidy_access",
        "schedule": timedelta(hours=1),
    },
}
