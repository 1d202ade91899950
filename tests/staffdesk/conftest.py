from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.clinic import signed_in
from tests.support.listeners import mail_listener, web_listener


@pytest.fixture
def web():
    with web_listener() as listener:
        yield listener


@pytest.fixture
def mail(people):
    """The clinic's mail server, set up as an admin would."""
    with mail_listener() as listener:
        details = {"host": "127.0.0.1", "port": listener.port, "security": "insecure"}
        saved = signed_in(people.admin).post("/desk/alerting/mail/", details | {"sender": "desk@clinic.test"})
        assert saved.status_code == 302
        yield listener


@pytest.fixture
def wait(time_machine):
    """Stops the clock, and moves it on by so many seconds."""
    time_machine.move_to(timezone.now(), tick=False)
    return lambda seconds: time_machine.shift(timedelta(seconds=seconds))
