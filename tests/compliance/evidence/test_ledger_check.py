import json
from hashlib import sha256
from shutil import rmtree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, connection, transaction

from clinic.actions.ledger import append_to_ledger
from clinic.exceptions import Refused
from clinic.models import LedgerEntry, Notice
from compliance import tasks
from compliance.actions.ledger import chain_vendor_records, check_ledger
from compliance.actions.reports import gate_pdf
from compliance.evidence.ledger_check import checkpoint_folder, find_tampering
from compliance.models import Checkpoint, Incident, Launch, LedgerCheck, Report, Signature
from evals.models import Run
from intake.models import ScriptVersion
from tests.compliance.support import GREETING, judged_call, vendor
from tests.support.clinic import signed_in
from tests.support.databases import drop_ledger_triggers


@pytest.fixture
def rows(launched):
    """The entries behind a checkpoint, with the database's own refusals taken away."""
    assert not check_ledger().problems
    drop_ledger_triggers()
    return list(LedgerEntry.objects.values("kind", "subject", "body", "digest"))


def rewrite(rows, *, rehash):
    LedgerEntry.objects.all().delete()
    digest = "0" * 64
    for sequence, row in enumerate(rows, 1):
        if rehash:
            body = json.dumps(json.loads(row["body"]) | {"sequence": sequence}, sort_keys=True)
            digest = sha256((digest + body).encode()).hexdigest()
            row = row | {"body": body, "digest": digest}
        LedgerEntry.objects.create(sequence=sequence, **row)


def damaged(rows):
    for at, row in enumerate(rows):
        yield [*rows[:at], row | {"body": row["body"].replace('"at": "2', '"at": "1')}, *rows[at + 1 :]]
        yield [*rows[:at], row | {"kind": "other"}, *rows[at + 1 :]]
        yield rows[:at] + rows[at + 1 :]
        yield rows[:at]
        yield [*rows[:at], rows[-1 if at == 0 else 0], *rows[at:]]
        if at:
            yield [*rows[: at - 1], row, rows[at - 1], *rows[at + 1 :]]


def test_the_database_refuses_to_change_or_delete_an_entry(launched):
    wholesale = {
        "sqlite": "REPLACE INTO {} (sequence, kind, subject, body, digest) VALUES (1, '', '', '', '')",
        "postgresql": "TRUNCATE {}",
    }
    for statement in ("UPDATE {} SET body = ''", "DELETE FROM {}", wholesale[connection.vendor]):
        with (
            pytest.raises(IntegrityError, match="append-only"),
            transaction.atomic(),
            connection.cursor() as cursor,
        ):
            cursor.execute(statement.format("clinic_ledgerentry"))


@pytest.mark.parametrize("rehash", [False, True])
def test_changing_removing_reordering_or_truncating_any_entry_is_detected(rows, rehash):
    for version in damaged(rows):
        rewrite(version, rehash=rehash)
        assert find_tampering()
    rewrite(rows, rehash=rehash)
    append_to_ledger(kind="note", subject=1, facts={})
    assert not find_tampering()


def test_a_checkpoint_kept_elsewhere_catches_someone_who_removed_the_servers_own(people, rows):
    append_to_ledger(kind="note", subject=1, facts={})
    check_ledger()
    kept = signed_in(people.auditor).get(f"/compliance/evidence/checkpoints/{len(rows) + 1}.json").content
    rewrite(rows, rehash=True)
    Checkpoint.objects.all().delete()
    assert find_tampering()
    rmtree(checkpoint_folder())
    assert not find_tampering()
    upload = {"checkpoints": [SimpleUploadedFile("kept.json", kept)]}
    page = signed_in(people.auditor).post("/compliance/evidence/", upload, follow=True).text
    assert "The ledger failed its check" in page
    assert not Checkpoint.objects.exists()


def test_checkpoints_in_a_folder_of_the_operators_choice_are_checked(db, request, tmp_path, monkeypatch):
    monkeypatch.setenv("WAITROOM_CHECKPOINTS", str(tmp_path / "elsewhere"))
    rewrite(request.getfixturevalue("rows")[:-1], rehash=True)
    Checkpoint.objects.all().delete()
    assert "checkpoint" in " ".join(find_tampering())
    rmtree(tmp_path / "elsewhere")
    assert "checkpoint" not in " ".join(find_tampering())


@pytest.mark.parametrize("document", [b"", b"[]", b"\xff\xfe", b'{"signature": "00", "public_key": 3}'])
def test_a_file_that_is_no_checkpoint_is_refused_and_raises_no_alarm(launched, document):
    with pytest.raises(Refused, match="not a signed Waitroom document"):
        check_ledger(kept_elsewhere=[document])
    assert not Incident.objects.exists()


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Signature, {"signer_name": "Someone Else"}),
        (Run, {"status": "failed"}),
        (Run, {"results": []}),
        (Launch, {"fingerprint": "another"}),
        (Report, {"html": "Go"}),
        (Report, {"pdf": b"Go"}),
    ],
)
def test_a_row_that_no_longer_matches_the_ledger_is_detected(launched, html_for_pdf, model, change):
    gate_pdf(launched)
    assert not find_tampering()
    model.objects.update(**change)
    assert find_tampering()[0].startswith(model.__name__)


def test_a_script_edited_behind_its_hash_is_detected(launched):
    ScriptVersion.objects.update(content=launched.script.content.replace("automated", "friendly"))
    assert find_tampering() == ["Script version 1 is not the text that was hashed."]


def test_the_nightly_task_works_once_a_night_and_a_broken_ledger_opens_an_incident(rows, time_machine):
    for moment in ("2031-03-01 07:10", "2031-03-01 23:00", "2031-03-02 06:59"):
        time_machine.move_to(f"{moment} +0000")
        tasks.nightly()
    assert LedgerCheck.objects.filter(nightly=True, problems=[]).count() == 1
    rewrite(rows[1:], rehash=True)
    time_machine.move_to("2031-03-02 07:01 +0000")
    tasks.nightly()
    assert Incident.objects.get().serious
    assert Notice.objects.filter(key__startswith="ledger").count() == 3


def test_a_vendors_records_are_chained_once_and_again_if_the_call_changes(people):
    acme, chained = vendor(people), LedgerEntry.objects.filter(kind="vendor_tier1")
    judged_call(acme, GREETING, id="a", end_reason="Quentin Zarathu hung up")
    chain_vendor_records()
    chain_vendor_records()
    assert "Zarathu" not in chained.get().body
    judged_call(acme, GREETING, "Hello.", "What is your date of birth?", id="a")
    chain_vendor_records()
    chain_vendor_records()
    assert chained.count() == 2
    assert json.loads(chained.last().body)["facts"]["FIRST_DATA_REQUEST_TIMESTAMP"]
