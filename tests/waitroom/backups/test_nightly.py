"""The nightly backup, its recovery key, and what a restore lets in."""

import os
import re
import tarfile
from base64 import b64decode, b64encode
from datetime import timedelta
from io import BytesIO

import pytest
from django.test import Client
from django.utils import timezone

from clinic.actions.restores import note_restore
from clinic.actions.tablets import add_paired_tablet
from clinic.models import LedgerEntry, Location
from clinic.queries import tablet_with_token
from tests.support.clinic import PASSWORD, api_client, signed_in
from tests.support.forms import form_at, form_in
from tests.support.patient import SessionPatient
from waitroom.backups import recovery_key
from waitroom.backups.encryption import BackupError, decrypt, encrypting
from waitroom.backups.nightly import nightly_backups
from waitroom.backups.upgrade_copies import upgrade_copies
from waitroom.tasks import back_up


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    settings.DATA_FOLDER, settings.BACKUP_FOLDER = tmp_path, tmp_path / "backups"
    return tmp_path


def opened(path, key):
    with path.open("rb") as file:
        decrypt(file, plain := BytesIO(), key)
    return plain.getvalue()


def age(path, **span):
    then = (timezone.now() - timedelta(**span)).timestamp()
    os.utime(path, (then, then))


def test_the_key_is_shown_until_it_is_saved_and_then_only_the_admins_copy_opens_a_backup(folder, people):
    admin = signed_in(people.admin)
    assert "None yet" in admin.get("/setup/").text
    back_up()
    back_up()
    (first,) = nightly_backups()
    assert ("✓ Recent" in (page := admin.get("/setup/").text), "Nobody has saved the key" in page) == (
        True,
        True,
    )
    assert "AGE-SECRET" not in form_at(admin, "/setup/backups/key/").send(current="wrong").text
    shown = form_at(admin, "/setup/backups/key/").send(current=PASSWORD)
    key = re.search(r"AGE-SECRET-KEY-\w+", shown.text)[0]
    assert "That is not the key" in form_in(admin, shown).send(copy=key[:-1]).text
    assert form_in(admin, shown).send(copy=f" {key.lower()} ").status_code == 302
    assert not [path for path in folder.rglob("*") if path.is_file() and key.encode() in path.read_bytes()]
    assert "Nobody has saved the key" not in admin.get("/setup/").text
    with tarfile.open(fileobj=BytesIO(opened(first, key))) as archive:
        assert "manifest.json" in archive.getnames()

    newer = re.search(
        r"AGE-SECRET-KEY-\w+", form_at(admin, "/setup/backups/key/").send(current=PASSWORD).text
    )[0]
    for wrong in (newer, "a passphrase of some length"):
        with pytest.raises(BackupError, match="recovery key"):
            opened(first, wrong)


def test_seven_are_kept_and_a_failure_or_a_gap_is_put_before_the_admin(folder, people, settings):
    (folder / "backups").mkdir()
    for name in [*(f"nightly-waitroom-2020-01-0{n}.backup" for n in range(1, 10)), "my own.backup"]:
        (folder / "backups" / name).touch()
        age(folder / "backups" / name, days=2)
    back_up()
    assert (len(nightly_backups()), len(list((folder / "backups").iterdir()))) == (7, 8)
    assert nightly_backups()[-1].stat().st_size

    settings.BACKUP_FOLDER = folder / "unmounted" / "backups"
    age(folder / "last-backup", days=3)
    back_up()
    assert "could not be made" in people.admin.notices.get().text
    assert "The last backup is 3\xa0days old" in signed_in(people.admin).get("/scripts/").text


def test_copies_that_an_upgrade_left_in_clear_are_encrypted_and_expire(folder, people):
    (folder / "before-upgrades").mkdir()
    for days in (13, 15):
        (copy := folder / "before-upgrades" / f"{days}.sqlite3").write_bytes(b"SQLite Zelda")
        age(copy, days=days)
    back_up()
    (copy,) = (folder / "before-upgrades").iterdir()
    assert ([copy], b"Zelda" in copy.read_bytes()) == (upgrade_copies(), False)
    assert opened(copy, recovery_key.secret_file().read_text()) == b"SQLite Zelda"


def test_a_slow_machine_is_not_told_that_its_passphrase_is_wrong(folder, tmp_path):
    with (tmp_path / "a").open("wb") as file, encrypting(file, "a long passphrase") as plain:
        plain.write(b"rows")
    heading, wrapped, rest = (tmp_path / "a").read_bytes().split(b"\n", 2)
    costly = re.sub(rb"(scrypt \S+) \d+", rb"\1 40", b64decode(wrapped))
    (tmp_path / "a").write_bytes(b"\n".join([heading, b64encode(costly), rest]))
    with pytest.raises(BackupError, match="too slow or too busy"):
        opened(tmp_path / "a", "a long passphrase")


def test_a_restored_site_lets_in_only_admins_and_help_buttons_until_access_is_confirmed(
    world, urls, tablet_token
):
    people, lost = world.people, add_paired_tablet(name="Lost", location=Location.objects.get())
    session, token, leaked = signed_in(people.desk), api_client(people.nurse), api_client(people.admin)
    note_restore(made_at=timezone.now(), keep_access=False)

    def sign_in(username):
        return Client().post("/sign-in/", {"username": username, "password": PASSWORD})

    desk = Client()
    held = desk.post("/sign-in/", {"username": "desk", "password": PASSWORD}, follow=True)
    assert (held.request["PATH_INFO"], "An admin must sign in" in held.text) == ("/desk/alarm/", True)
    assert "_auth_user_id" not in desk.session
    assert sign_in("admin").status_code == 302
    assert session.get("/desk/", follow=True).request["PATH_INFO"] == "/sign-in/"
    assert (
        token.get(urls["api-visit-list"]).status_code == leaked.get(urls["api-run-list"]).status_code == 403
    )
    assert Client().get(urls["review_calendar"]).status_code == 302
    admin = signed_in(people.admin)
    assert admin.get("/compliance/").url == "/setup/restored/"
    patient = SessionPatient(tablet_token)
    assert patient.start()["prompt"]["expects"] == "nothing"
    assert patient.press("emergency")["reference"]

    form = form_at(admin, "/setup/restored/")
    form.values["people"].remove(str(people.desk.pk))
    form.values["tablets"].remove(str(tablet_with_token(lost).pk))
    form.values["tokens"].remove(str(people.admin.api_tokens.get().pk))
    form.send()
    assert [sign_in(name).status_code for name in ("desk", "nurse")] == [200, 302]
    assert [client.get(urls["api-run-list"]).status_code for client in (token, leaked)] == [200, 401]
    assert not tablet_with_token(lost)
    assert patient.start()["prompt"]["expects"] == "acknowledge"
    assert LedgerEntry.objects.filter(kind__in=["restore", "access_confirmed"]).count() == 2
