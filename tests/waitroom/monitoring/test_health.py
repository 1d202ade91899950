import re
from datetime import UTC, datetime
from pathlib import Path

import httpx
import trustme
import yaml
from prometheus_client.parser import text_string_to_metric_families

from clinic.auth.credentials import encrypt
from staffdesk.actions.faults import PROCESSES, note_heartbeat
from staffdesk.models import Contact
from tests.support.databases import drop_ledger_triggers
from tests.support.patient import SocketPatient
from waitroom.monitoring.database_checks import check_database
from waitroom.monitoring.machine_checks import check_machine

ROOT = Path(__file__).parents[3]


def scrape(address, token):
    return httpx.get(f"{address}/metrics", headers={"Authorization": f"Bearer {token}"}, trust_env=False)


def test_metrics_need_their_token_and_count_what_happens(server, live, tablet_token, settings):
    assert scrape(server, "x").status_code == 403
    settings.METRICS_TOKEN = "right"
    assert scrape(server, "wrong").status_code == 403

    patient = SocketPatient(server, tablet_token).begin()
    patient.say("Zebulon Quixote")
    patient.press("emergency")
    note_heartbeat("beat")
    text = scrape(server, "right").text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert values["waitroom_open_alerts", "emergency"] == 1
    assert values["waitroom_oldest_open_alert_seconds", "emergency"] > 0
    assert values["waitroom_sockets", "intake"] >= 1
    assert values["waitroom_reply_seconds_count",] >= 3
    assert [values["waitroom_up", part] for part in ("database", "beat", "paging")] == [1, 1, 0]
    assert "Zebulon" not in text

    rules = yaml.safe_load((ROOT / "deploy" / "prometheus-rules.yaml").read_text())["groups"][0]["rules"]
    used = {name for rule in rules for name in re.findall(r"waitroom_\w+", rule["expr"])}
    needs_more = {"waitroom_ledger_sound", "waitroom_certificate_expiry_timestamp_seconds"}
    assert used - needs_more <= {sample.name for sample in samples}


def test_health_answers_by_any_name_over_plain_http_and_fails_with_a_full_disk(
    client, live, settings, monkeypatch
):
    settings.SECURE_SSL_REDIRECT, settings.DATABASE_URL = True, ""
    assert client.get("/healthz", headers={"Host": "10.0.0.7"}).json() == {"status": "ok"}
    monkeypatch.setattr("waitroom.monitoring.vitals.free_bytes", lambda: 0)
    assert client.get("/healthz").json() == {"status": "failing", "failing": ["disk"]}


def keys(findings):
    findings = list(findings)
    assert all(finding.remedy for finding in findings if finding.level != "ok")
    return {finding.key for finding in findings}


def test_the_doctor_follows_a_clinic_as_it_is_set_up_and_damaged(db, request, settings):
    assert "no_clinic" in keys(check_database())
    request.getfixturevalue("people")
    assert {"not_launched", "no_tablets", "pages_nobody", "process_stopped"} <= keys(check_database())

    request.getfixturevalue("live")
    request.getfixturevalue("tablet_token")
    for process in PROCESSES:
        note_heartbeat(process)
    Contact.objects.create(name="On call", address=encrypt("json://localhost"))
    found = keys(check_database())
    assert {"serving", "processes", "ledger"} <= found
    assert not {"no_tablets", "wrong_key", "ledger_unguarded"} & found

    drop_ledger_triggers()
    settings.SECRET_KEY = "another site's key"
    assert {"ledger_unguarded", "wrong_key"} <= keys(check_database())


def test_the_doctor_finds_what_is_wrong_with_the_machine(settings, tmp_path, monkeypatch, redis_server):
    redis_server.stop()
    monkeypatch.setenv("WAITROOM_MODELS", str(tmp_path))
    tmp_path.chmod(0o755)
    settings.DATA_FOLDER, settings.REDIS_URL = tmp_path, redis_server.url()
    settings.SITE_URL, settings.TLS_CERTIFICATE = "http://checkin.example.org", str(tmp_path / "c.pem")
    issued = trustme.CA().issue_cert("other.example.org", not_after=datetime(2020, 1, 1, tzinfo=UTC))
    issued.private_key_and_cert_chain_pem.write_to_path(settings.TLS_CERTIFICATE)
    wrong = (
        "folder_open redis_down screen_missing plain_http certificate_ended certificate_misnamed site_stopped"
    )
    assert {*wrong.split(), "pdf"} <= keys(check_machine())
