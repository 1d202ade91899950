"""Each channel sends on threads of its own, so a silent one delays no other."""

import logging
from collections import defaultdict
from contextlib import closing
from threading import Thread

from django.db import Error as DatabaseError
from django.db import connection

from clinic.database.limits import be_prompt
from staffdesk.actions.pager_messages import MAIL, due_by_channel, send_next_page

logger = logging.getLogger(__name__)


class Pager:
    def __init__(self, *, mail_connections: int, others: int) -> None:
        self.mail_connections = mail_connections
        self.others = others
        self.threads: defaultdict[int, list[Thread]] = defaultdict(list)

    def send_due_pages(self) -> None:
        """Returns at once."""
        for channel, due in due_by_channel().items():
            running = self.threads[channel] = [
                thread for thread in self.threads[channel] if thread.is_alive()
            ]
            most = self.mail_connections if channel == MAIL else self.others
            for _ in range(min(due, most - len(running))):
                running.append(thread := Thread(target=_drain, args=[channel], name="pager", daemon=True))
                thread.start()


def _drain(channel: int) -> None:
    be_prompt()
    try:
        with closing(connection):
            while send_next_page(channel):
                pass
    except DatabaseError as error:
        logger.error("Pages are waiting for the database: %s", type(error).__name__)
