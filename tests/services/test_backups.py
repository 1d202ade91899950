"""Backup and restore, run as an operator runs them."""

import io
import json
import sqlite3
import tarfile
from contextlib import closing
from threading import Event, Thread

import pytest

from tests.support.patient import SocketPatient
from tests.support.server import Site, eventually
from waitroom.backups.encryption import decrypt

PASSPHRASE = "correct horse battery"
KEY = {"WAITROOM_BACKUP_PASSPHRASE": PASSPHRASE}


def contents(path):
    plain = io.BytesIO()
    with path.open("rb") as file:
        decrypt(file, plain, PASSPHRASE)
    with tarfile.open(fileobj=io.BytesIO(plain.getvalue())) as archive:
        held = {member.name: archive.extractfile(member).read() for member in archive}
    tables = {}
    for name in [name for name in held if name.startswith("rows/")]:
        tables.setdefault(name.split("/")[1], []).extend(map(json.loads, held.pop(name).splitlines()))
    # The two databases sort text keys differently.
    tables = {name: sorted(rows, key=lambda row: str(row[0])) for name, rows in tables.items()}
    return tables, {name: content for name, content in held.items() if name.startswith("files/")}


def succeed(site, *arguments):
    result = site.command(*map(str, arguments), **KEY)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def backup(demo, tmp_path_factory):
    """Taken while a patient never stops checking in."""
    path, done = tmp_path_factory.mktemp("backups") / "demo.backup", Event()
    (demo.folder / "uploads").mkdir(exist_ok=True)
    (demo.folder / "uploads" / "grabación.bin").write_bytes(bytes(range(256)) * 999)
    patient = SocketPatient(demo.address, succeed(demo, "pair", "Busy", "--token").strip())
    patient.begin().say("Zebulon Quixote")

    def keep_checking_in():
        while not done.wait(0.1):
            patient.begin().say("Zebulon Quixote")

    (busy := Thread(target=keep_checking_in)).start()
    try:
        succeed(demo, "backup", "--out", path)
    finally:
        done.set()
        busy.join()
    return path


def test_a_clinic_moves_to_postgresql_with_every_row_and_file(backup, postgresql, redis_server, tmp_path):
    moved = Site(tmp_path, DATABASE_URL=postgresql.new_database(), REDIS_URL=redis_server.url())
    assert "The ledger verifies" in succeed(moved, "restore", "--keep-access", backup)
    succeed(moved, "backup", "--out", tmp_path / "again")
    tables, files = contents(backup)
    again, files_again = contents(tmp_path / "again")
    (restored,) = [row for row in again["clinic_ledgerentry"] if row not in tables["clinic_ledgerentry"]]
    again["clinic_ledgerentry"].remove(restored)
    assert (again, files_again, restored[1]) == (tables, files, "restore")
    assert "Zebulon Quixote" in str(tables["intake_visit"])
    assert tables["clinic_ledgerentry"]
    assert {"files/secret_key", "files/uploads/grabación.bin"} <= files.keys()
    assert (moved.folder / "secret_key").stat().st_mode & 0o077 == 0

    with moved.serving("--web", "2"):
        patient = SocketPatient(moved.address, succeed(moved, "pair", "New", "--token").strip())
        eventually(lambda: patient.start()["prompt"]["expects"] == "acknowledge")
        assert patient.begin().answer_until().last["prompt"]["expects"] == "nothing"


def test_a_backup_is_private_and_shows_nothing(backup):
    assert backup.stat().st_mode & 0o077 == 0
    assert backup.read_bytes().split(b"\n")[2] == b"age-encryption.org/v1"
    assert [path.name for path in backup.parent.iterdir()] == [backup.name]


@pytest.mark.parametrize(
    ("damage", "passphrase", "cause"),
    [
        (lambda whole: whole, "another passphrase", "passphrase is wrong"),
        (lambda whole: whole[:-20], PASSPHRASE, "damaged or was cut short"),
        (lambda whole: whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:], PASSPHRASE, "damaged"),
        (lambda whole: whole.replace(b"backup 1", b"backup 2", 1), PASSPHRASE, "later release"),
        (lambda whole: b"", PASSPHRASE, "not made by"),
        (lambda whole: whole, "", "--passphrase-file"),
    ],
)
def test_a_bad_backup_restores_nothing(backup, tmp_path, damage, passphrase, cause):
    site = Site(tmp_path)
    (tmp_path / "bad").write_bytes(damage(backup.read_bytes()))
    result = site.command("restore", str(tmp_path / "bad"), WAITROOM_BACKUP_PASSPHRASE=passphrase)
    assert result.returncode == 2
    assert cause in result.stderr
    assert not (site.folder / "uploads").exists()


def test_nothing_that_exists_is_replaced(demo, backup):
    assert "never replaces" in demo.command("restore", str(backup), **KEY).stderr
    assert "never replaces" in demo.command("backup", "--out", str(backup), **KEY).stderr
    assert "is whole" in succeed(demo, "restore", "--check", backup)


def test_an_older_database_is_copied_before_its_upgrade_and_its_backup_restores(backup, tmp_path):
    def has_sessions(file):
        with closing(sqlite3.connect(file)) as database:
            assert database.execute("SELECT count(*) FROM clinic_clinic").fetchone() == (1,)
            return bool(
                database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchone()
            )

    old, new = Site(tmp_path / "old"), Site(tmp_path / "new")
    succeed(old, "restore", backup)
    succeed(old, "manage", "migrate", "sessions", "zero")
    assert "migrations to go" in old.command("doctor").stdout
    succeed(old, "backup", "--out", tmp_path / "older")
    succeed(new, "restore", tmp_path / "older")
    assert has_sessions(new.folder / "waitroom.sqlite3")

    with old.serving():
        (copy,) = (old.folder / "before-upgrades").iterdir()
    assert b"Zebulon" not in copy.read_bytes()
    key = ["--passphrase-file", old.folder / "recovery_key"]
    assert "--sqlite" in old.command("restore", "--check", *map(str, [copy, *key])).stderr
    succeed(old, "restore", copy, *key, "--sqlite", tmp_path / "copy.sqlite3")
    assert not has_sessions(tmp_path / "copy.sqlite3")
    assert has_sessions(old.folder / "waitroom.sqlite3")


def test_a_nightly_backup_restores_with_the_recovery_key_and_waits_for_an_admin(demo, tmp_path):
    succeed(demo, "manage", "shell", "-c", "from waitroom.tasks import back_up; back_up()")
    nightly, site = max((demo.folder / "backups").glob("nightly-*")), Site(tmp_path)
    output = succeed(site, "restore", nightly, "--passphrase-file", demo.folder / "recovery_key")
    assert ("until an admin has signed in" in output, "The ledger verifies" in output) == (True, True)
    assert len({(one.folder / "recovery_key.pub").read_text() for one in (demo, site)}) == 1
    with closing(sqlite3.connect(site.folder / "waitroom.sqlite3")) as database:
        assert database.execute("SELECT restored_from FROM clinic_clinic").fetchone()[0]
        assert database.execute("SELECT count(*) FROM django_session").fetchone() == (0,)
