"""Celery's workers, queues and periodic tasks. The broker is in services.py."""

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
# A busy worker must not sit on messages that another could take.
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# These take minutes, so they keep off the queue of short jobs.
CELERY_TASK_ROUTES = {
    "evals.tasks.execute_runs": {"queue": "runs"},
    "evals.tasks.fetch_calls": {"queue": "runs"},
    "evals.tasks.try_cases": {"queue": "runs"},
    "compliance.tasks.nightly": {"queue": "runs"},
    "waitroom.tasks.back_up": {"queue": "runs"},
    "evals.tasks.analyse_recordings": {"queue": "recordings"},
}

_SECONDS_BETWEEN_RUNS = {
    # These are queued when their work commits. Beat only makes up for a lost message, and retries.
    "clinic.tasks.send_reset_links": 20,
    "staffdesk.tasks.send_to_chart": 15,
    "evals.tasks.read_uploads": 20,
    "evals.tasks.analyse_recordings": 20,
    "evals.tasks.try_cases": 60,
    "compliance.tasks.render_reports": 30,
    # These look for work by themselves. A patient's turn never waits on the broker, so it queues nothing.
    "evals.tasks.judge_calls": 3,
    "evals.tasks.start_runs": 5,
    "compliance.tasks.act_on_failures": 5,
    "compliance.tasks.run_periodic_checks": 30,
    "evals.tasks.fetch_calls": 15,
    "evals.tasks.remind_of_callbacks": 60,
    "compliance.tasks.nightly": 3600,
    "clinic.tasks.remove_expired": 3600,
    "waitroom.tasks.back_up": 3600,
    "waitroom.celery.purge_broker": 3600,
}
CELERY_BEAT_SCHEDULER = "waitroom.processes.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": 10 * seconds}}
    for task, seconds in _SECONDS_BETWEEN_RUNS.items()
}
