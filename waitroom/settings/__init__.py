import gc

from waitroom.settings.celery import *  # noqa: F403
from waitroom.settings.services import *  # noqa: F403
from waitroom.settings.site import *  # noqa: F403
from waitroom.settings.transport import *  # noqa: F403

# Python's default, 700, pauses every socket too often, and costs a fifth of a process's start.
gc.set_threshold(20_000)
