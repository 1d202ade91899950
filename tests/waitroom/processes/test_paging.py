"""What the paging process tells the world when the rest of the site is failing."""

import pytest
from django.utils import timezone

from staffdesk.actions.faults import note_heartbeat
from staffdesk.actions.setup import save_contact
from staffdesk.models import Contact, Fault
from tests.support.listeners import web_listener
from waitroom.processes import paging


@pytest.fixture
def web():
    with web_listener() as listener:
        yield listener


def test_a_database_that_stays_down_is_paged_about_once_without_it(
    people, web, monkeypatch, django_assert_num_queries
):
    save_contact(contact=Contact(name="On call"), address=f"json://{web.host}", by=people.admin)
    watch = paging.OutageAlarm()
    watch.note_heartbeat()
    watch.tell_if_down()
    assert not web.received
    watch.written_at -= paging.OUTAGE_SECONDS
    with django_assert_num_queries(0):
        for status in (500, 200, 200):
            web.answer = lambda request, status=status: (status, {})
            watch.tell_if_down()
    assert ["not reaching the desk" in request.json["message"] for request in web.received] == [True, True]


def test_the_outside_monitor_is_pinged_only_while_a_call_for_help_would_get_out(people, web, settings):
    settings.HEARTBEAT_URL = f"http://{web.host}/ping"
    note_heartbeat("paging")
    paging.ping_outside_monitor()
    assert not web.received
    note_heartbeat("web")
    paging.ping_outside_monitor()
    assert len(web.received) == 1
    Fault.objects.create(kind="pages", key="pages.0", noticed_at=timezone.now(), raised_at=timezone.now())
    paging.ping_outside_monitor()
    assert len(web.received) == 1
