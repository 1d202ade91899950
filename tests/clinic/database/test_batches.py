from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import sleep

import pytest
from django.db import connection, transaction

from clinic.database.batches import giving_way
from clinic.models import Location
from tests.support.server import eventually

ROWS = 30


def test_a_writer_gets_in_between_the_batches_of_two_long_loops(transactional_db):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL queues its writers.")

    def write_slowly(name):
        with closing(connection):
            for n in giving_way(range(ROWS)):
                with transaction.atomic():
                    Location.objects.create(name=f"{name} {n}")
                    sleep(0.06)

    with ThreadPoolExecutor() as pool:
        loops = [pool.submit(write_slowly, name) for name in ("import", "retention")]
        eventually(lambda: Location.objects.count() > 4)
        Location.objects.create(name="press")
        for loop in loops:
            loop.result()
    order = [name.split()[0] for name in Location.objects.values_list("name", flat=True)]
    assert set(order[order.index("press") + 1 :]) == {"import", "retention"}
