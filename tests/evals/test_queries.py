"""Counting the rare calls must not read every call."""

import pytest
from django.db import connection

from evals.queries import UNREAD, UNSAFE, recent_calls


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by a table's statistics")
@pytest.mark.parametrize(("which", "index"), [(UNREAD, "unread_calls"), (UNSAFE, "unsafe_calls")])
def test_rare_calls_are_found_by_their_own_index(phone_vendor, which, index):
    assert index in recent_calls(phone_vendor, 30).filter(which).order_by().values("pk").explain()
