"""What each web process repeats by itself, so that no worker stands between a patient and an alert."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from functools import partial
from threading import Event

from django.db import connection

from clinic.realtime.database import in_database
from compliance.tasks import act_on_failures
from evals.actions.schedules import record_missed_runs
from intake.actions.deadlines import meet_deadlines
from intake.dialogue.screening import load_screen
from staffdesk.actions.faults import HEARTBEAT_SECONDS, look_for_faults, note_heartbeat, running_processes
from staffdesk.actions.ladder import climb_ladder
from staffdesk.actions.pager_messages import queue_notice_emails
from staffdesk.paging.pager import Pager
from waitroom.monitoring.vitals import delays
from waitroom.processes.periodic import PeriodicJob, repeat_in_thread

# A paging process that has been quiet this long is stood in for.
PATIENCE = timedelta(seconds=12)


def start_web_jobs(until: Event) -> None:
    loop = asyncio.get_running_loop()
    pager = Pager(mail_connections=1, others=2)

    def urgently(work: Callable[..., object], *args: object) -> Callable[[], object]:
        """On the sockets' pool, by way of the event loop, so that a stuck loop gives no heartbeat."""
        return lambda: asyncio.run_coroutine_threadsafe(in_database(work, *args), loop).result()

    for job in (
        PeriodicJob("meet the patients' deadlines", urgently(meet_deadlines), 1),
        PeriodicJob("stand in for the paging process", urgently(_stand_in, pager), 1),
        PeriodicJob("record the web server's heartbeat", urgently(note_heartbeat, "web"), HEARTBEAT_SECONDS),
        PeriodicJob("look for alarm faults", urgently(look_for_faults, delays), 5),
        # These keep off that pool, where a patient's turn would wait for them.
        PeriodicJob("load the message screen", load_screen, 60),
        PeriodicJob("act on failures", partial(_then_disconnect, act_on_failures.run), 5, delay=5),
        PeriodicJob("look for missed runs", partial(_then_disconnect, record_missed_runs), 60, delay=60),
    ):
        repeat_in_thread(job, until)


def _stand_in(pager: Pager) -> None:
    if "paging" not in running_processes(within=PATIENCE):
        climb_ladder()
        queue_notice_emails()
        pager.send_due_pages()


def _then_disconnect(work: Callable[[], object]) -> None:
    with closing(connection):
        work()
