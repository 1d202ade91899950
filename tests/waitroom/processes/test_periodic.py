"""Repeated jobs, and tasks that are queued when their work commits."""

from threading import Event

import pytest
from django.conf import settings
from django.core.files.base import ContentFile

from clinic.actions.password_resets import ask_for_reset
from clinic.realtime import wakeups
from compliance.actions.reports import file_report
from evals.actions.recordings import keep_recording
from evals.actions.systems import save_system
from evals.actions.uploads import accept_upload
from evals.models import System
from waitroom.celery import app
from waitroom.processes.periodic import PeriodicJob, repeat, run_due


def test_a_job_that_fails_is_logged_and_holds_up_no_other(caplog):
    ran = []
    stop = Event()

    def count():
        ran.append("often")
        if ran.count("often") == 3:
            stop.set()

    jobs = [
        PeriodicJob("divide", lambda: 1 / 0, 0),
        PeriodicJob("count", count, 0),
        PeriodicJob("run once", lambda: ran.append("once"), 3600),
        PeriodicJob("run later", lambda: ran.append("later"), 0, delay=3600),
    ]
    repeat(jobs, until=stop)
    assert ran == ["often", "once", "often", "often"]
    assert caplog.messages == ["Could not divide."] * 3
    assert run_due(jobs[2:]) > 3000


def test_a_task_that_is_asked_for_while_it_runs_does_not_overlap_itself_and_runs_again():
    ran = []

    @app.task(name="tests.asked_again", shared=False)
    def task():
        ran.append("begin")
        if len(ran) == 1:
            task()
            task()
        ran.append("end")

    task()
    app.tasks.unregister(task.name)
    assert ran == ["begin", "end"] * 2


def test_every_task_is_on_the_beat_schedule_or_queued_by_one_that_is():
    app.loader.import_default_modules()
    ours = {name for name in app.tasks if not name.startswith(("celery.", "tests."))}
    assert ours - {"evals.tasks.execute_runs"} == set(settings.CELERY_BEAT_SCHEDULE)
    assert set(settings.CELERY_TASK_ROUTES) <= ours


WORK = {
    "clinic.tasks.send_reset_links": lambda *_: ask_for_reset(username="nobody", network="127.0.0.1"),
    "evals.tasks.read_uploads": lambda system, by: accept_upload(
        system=system, file=ContentFile(b"Agent: Hello.", "call.txt"), by=by
    ),
    "evals.tasks.analyse_recordings": lambda system, _: keep_recording(
        system, ContentFile(b"RIFF"), "a.wav", None
    ),
    "compliance.tasks.render_reports": lambda system, _: file_report(
        system=system, kind="audit", title="A report", html="<p>A report</p>"
    ),
}


def wait_for_sender():
    wakeups._sender.submit(int).result(120)


def record_sending(monkeypatch, meanwhile=lambda: None):
    wait_for_sender()
    sent = []
    monkeypatch.setattr(app, "send_task", lambda name, *args, **options: (sent.append(name), meanwhile()))
    return sent


@pytest.mark.parametrize("task", WORK)
def test_work_queues_its_task_once_it_commits(people, task, monkeypatch, django_capture_on_commit_callbacks):
    sent = record_sending(monkeypatch)
    system = save_system(system=System(name="Acme"), by=people.admin)
    with django_capture_on_commit_callbacks(execute=True):
        WORK[task](system, people.admin)
        wait_for_sender()
        assert sent == []
    wait_for_sender()
    assert sent == [task]
    assert task in settings.CELERY_BEAT_SCHEDULE


def test_a_broker_that_hangs_holds_up_no_write(db, monkeypatch, django_capture_on_commit_callbacks):
    hanging, answers = Event(), Event()
    sent = record_sending(monkeypatch, meanwhile=lambda: (hanging.set(), answers.wait(120)))
    try:
        for _ in range(20):
            with django_capture_on_commit_callbacks(execute=True):
                wakeups.queue_after_commit("evals.tasks.read_uploads")
            assert hanging.wait(120)
        assert len(sent) == 1
    finally:
        answers.set()
    wait_for_sender()
    assert len(sent) == 2
