"""The tests' database. TEST_DATABASE=postgresql runs only those that use one, on PostgreSQL."""

from shutil import rmtree

import pytest
from django.conf import settings
from django.db import connection

from compliance.evidence.ledger_check import checkpoint_folder
from tests.support.services import PostgreSQL, Redis

DATABASE_FIXTURES = {"db", "transactional_db"}


def _is_repeated_on_postgresql(item):
    """Of the browser's tests, only the desk's are: they have tablets, sockets and staff writing at once."""
    if item.path.parent.name == "browser" and item.path.stem != "test_desk":
        return False
    if (walk := item.get_closest_marker("site_walk")) and not walk.kwargs.get("postgresql"):
        return False
    return DATABASE_FIXTURES & {*item.fixturenames} or item.get_closest_marker("django_db")


def pytest_collection_modifyitems(config, items):
    if settings.ON_POSTGRESQL:
        others = [item for item in items if not _is_repeated_on_postgresql(item)]
        config.hook.pytest_deselected(items=others)
        items[:] = [item for item in items if item not in others]


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each xdist worker has its own data folder and its own server, so no name needs a suffix."""
    if settings.ON_POSTGRESQL:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgresql").port


@pytest.fixture(scope="session")
def django_db_keepdb():
    """It goes with its folder. PostgreSQL would not drop it while the sockets' threads are connected."""
    return True


@pytest.fixture(autouse=True)
def _files_go_with_their_rows():
    """A checkpoint left by an earlier test would make this one's ledger look cut short."""
    for folder in (checkpoint_folder(), settings.MEDIA_ROOT):
        rmtree(folder, ignore_errors=True)


def stored_files():
    """Without those that wait for a refused form's next try."""
    return [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file() and path.parent.name != "kept"]


@pytest.fixture(autouse=True, scope="session")
def _flush_may_empty_the_ledger():
    """Between tests Django empties every table, which the ledger's triggers refuse."""
    operations = type(connection.ops)
    real = operations.execute_sql_flush

    def flush(self, statements):
        if self.connection.vendor == "postgresql":
            return real(self, ["SET LOCAL session_replication_role = replica", *_as_deletes(self.connection)])
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT sql FROM sqlite_master WHERE name = 'ledger_refuses_delete'")
            (create,) = cursor.fetchone()
        real(self, ["DROP TRIGGER ledger_refuses_delete", *statements, create])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush)
        yield


def _as_deletes(database):
    # Far quicker than TRUNCATE on small tables, and it cannot deadlock with a sweep that is still reading.
    return [
        f'DELETE FROM "{table}"' for table in database.introspection.django_table_names(only_existing=True)
    ]


def drop_ledger_triggers():
    """What someone with the database's password could do."""
    table = " ON clinic_ledgerentry" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for change in ("update", "delete"):
            cursor.execute(f"DROP TRIGGER ledger_refuses_{change}{table}")
