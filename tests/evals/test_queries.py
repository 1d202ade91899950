"""Counting the rare calls must not read every call."""

import pytest
from django.db import connection
from django.utils import timezone

from evals.queries import UNREAD, UNSAFE, calls_of_version, newest_first, with_fault


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by a table's statistics")
@pytest.mark.parametrize(("which", "index"), [(UNREAD, "unread_calls"), (UNSAFE, "unsafe_calls")])
def test_rare_calls_are_found_by_their_own_index(phone_vendor, which, index):
    assert index in calls_of_version(phone_vendor, "").filter(which).order_by().values("pk").explain()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by a table's statistics")
def test_a_faults_calls_are_found_without_reading_their_rows(phone_vendor):
    phone_vendor.calls.create(
        external_id="1", content={}, occurred_at=timezone.now(), outcome="judged typing"
    )
    found = newest_first(with_fault(calls_of_version(phone_vendor, ""), "typing")).values("pk")
    assert (len(found), "COVERING INDEX" in found.explain()) == (1, True)
