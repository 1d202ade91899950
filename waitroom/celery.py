"""The Celery app. Its beat schedule and queues are in settings/celery.py."""

import logging
import os
from importlib import import_module
from threading import Lock
from typing import Any, ClassVar

from celery import Celery, Task
from celery.signals import worker_ready
from django.conf import settings
from kombu.transport.sqlalchemy import Transport
from sqlalchemy import create_engine, text
from sqlalchemy.exc import DatabaseError

logger = logging.getLogger(__name__)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "waitroom.settings")

# Passed as a transport option, this reaches SQLAlchemy's create_engine and crashes it.
Transport.polling_interval = 0.25


class OneAtATime(Task):
    """Work is in rows, so a task that is asked for while it runs takes no second thread. It runs again."""

    running: ClassVar[dict[tuple[Any, ...], Lock]] = {}
    asked: ClassVar[set[tuple[Any, ...]]] = set()

    def __call__(self, *args: Any) -> None:
        key = (self.name, *args)
        lock = self.running.setdefault(key, Lock())
        self.asked.add(key)
        while key in self.asked and lock.acquire(blocking=False):
            try:
                self.asked.discard(key)
                self.run(*args)
            finally:
                lock.release()


app = Celery("waitroom", task_cls=OneAtATime)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@worker_ready.connect
def start_heartbeat(sender: Any, **details: Any) -> None:
    (queue,) = sender.task_consumer.queues
    # It uses models, which do not exist yet when this module is loaded.
    import_module("waitroom.processes.beat").start_worker_heartbeat(queue.name)


def create_queues() -> None:
    """The SQLite transport looks for a queue and then inserts it, so workers that start together collide."""
    routed = {route["queue"] for route in settings.CELERY_TASK_ROUTES.values()}
    try:
        with app.connection_for_write() as broker:
            for name in {app.conf.task_default_queue, *routed}:
                broker.default_channel.queue_declare(name)
    except DatabaseError as error:
        # Calls for help need no broker, so the site still starts.
        logger.error("broker.sqlite3 cannot be used, so background jobs will not run: %s.", error.orig)


@app.task
def purge_broker() -> None:
    """The SQLite transport hides a delivered message but never deletes it."""
    if settings.REDIS_URL:
        return
    engine = create_engine(settings.BROKER_DATABASE)
    with engine.begin() as connection:
        connection.execute(text("DELETE FROM kombu_message WHERE NOT visible"))
    engine.dispose()
