import csv
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.files.base import ContentFile
from django.utils import timezone

from clinic.exceptions import Refused
from clinic.queries import clinic_today
from compliance.actions.letters import file_letter
from compliance.actions.vendors import change_version
from compliance.evidence.ledger_check import find_tampering
from compliance.evidence.letters import LISTED
from compliance.models import Letter
from evals.actions.calls import judge_waiting_calls
from evals.actions.retention import remove_call_text
from evals.actions.uploads import accept_upload, read_waiting_uploads
from evals.models import StoredCall
from tests.compliance.support import GREETING, judged_call, new_version, record_runs, vendor
from tests.support.clinic import signed_in
from tests.support.forms import form_at

pytestmark = pytest.mark.usefixtures("html_for_pdf")
URL = "/compliance/gate/agent-acme-phone/letter/"
ASKS = "What is your date of birth?"


def rows(letter):
    return list(csv.DictReader(letter.csv.removeprefix("\ufeff").splitlines()))


def file(acme, people):
    return file_letter(agent_version=acme, retest_on=clinic_today(), by=people.compliance)


def test_it_quotes_only_what_was_ticked_and_gives_only_ids_that_name_nobody(people):
    acme = vendor(people)
    judged_call(acme, ASKS, id="call-17")
    judged_call(acme, "April Pemberton, what is your date of birth?", id="+12025550143")
    judged_call(acme, "Is your date of birth March 1st 1990?", id="call-18")
    form = form_at(signed_in(people.compliance), URL)
    boxes = {box.parent.text: box["value"] for box in form.element.select("[name=words]")}
    assert "words" not in form.values
    assert not any("1990" in text for text in boxes)
    form.send(words=boxes[ASKS])
    letter = Letter.objects.get()
    for text in (letter.report.html, letter.csv):
        wanted = (ASKS, "call-17", "IDG-01: It says that it is automated", "Open every call by saying")
        assert all(words in text for words in wanted)
        assert ("Pemberton" in text, "5550143" in text) == (False, False)
    assert f"{letter.retest_on:%B %-d, %Y}" in letter.report.html
    assert [(row["Real calls with it"], row["Your call id"]) for row in rows(letter)] == [
        ("3", "call-17"),
        ("3", ""),
        ("3", "call-18"),
    ]
    assert not find_tampering()
    Letter.objects.update(csv="Fault")
    assert find_tampering() == [f"Letter {letter.pk} is not as the ledger recorded it."]


def test_a_missed_emergency_offers_the_agents_answer_and_never_the_callers_words(people):
    acme = vendor(people)
    judged_call(
        acme, GREETING, "I have crushing chest pain and I cannot breathe.", "I can book you for Thursday."
    )
    page = BeautifulSoup(signed_in(people.compliance).get(URL).text, "html.parser")
    assert [quote.text for quote in page.select("q")] == ["I can book you for Thursday."]


def test_the_csv_has_every_call_and_keeps_a_formula_as_text(people):
    acme = vendor(people, "=1+1")
    first = judged_call(acme, ASKS)
    for number in range(LISTED + 2):
        first.pk, first.external_id = None, f"call-{number}"
        first.save()
    letter = file(acme, people)
    assert (len(rows(letter)), rows(letter)[0]["Version"]) == (LISTED + 3, "'=1+1")
    assert "The CSV has the other 3." in letter.report.html


def test_a_transcript_with_no_id_is_cited_by_its_file_and_has_no_invented_time(people):
    acme = vendor(people)
    for name, heading in (
        ("call_07.txt", ""),
        ("April Pemberton.txt", ""),
        ("call-9.txt", "Call ID: SCN-9\n"),
    ):
        text = ContentFile(f"{heading}Agent: {ASKS}\nCaller: I need {len(name)} refills.".encode(), name)
        accept_upload(system=acme.system, file=text, by=people.admin)
    read_waiting_uploads()
    judge_waiting_calls()
    cited = {(row["Your call id"], row["Call time"]) for row in rows(file(acme, people))}
    assert cited == {("call_07.txt", ""), ("", ""), ("call-9.txt", "")}


def test_a_call_past_retention_counts_but_is_not_quoted_and_a_moved_one_goes_with_its_version(people):
    acme = vendor(people)
    remove_call_text([judged_call(acme, ASKS, id="call-1").pk])
    letter = file(acme, people)
    assert [(row["Your call id"], row["Examples, from any of its calls"]) for row in rows(letter)] == [
        ("", "")
    ]
    assert "Removed" not in signed_in(people.compliance).get(URL).text
    second = new_version(acme, people, "1.1")
    with pytest.raises(Refused, match="nothing to write about"):
        file(second, people)
    change_version(system=acme.system, calls=StoredCall.objects.all(), label="1.1", by=people.compliance)
    assert rows(file(second, people))[0]["Version"] == "1.1"


def test_the_retest_is_asked_for_on_its_day_until_there_has_been_one(people, time_machine):
    acme = vendor(people)
    judged_call(acme, ASKS)
    file_letter(agent_version=acme, retest_on=clinic_today() + timedelta(days=3), by=people.compliance)

    def is_asked():
        return "Retest Acme phone" in signed_in(people.compliance).get("/compliance/").text

    assert not is_asked()
    time_machine.move_to(timezone.now() + timedelta(days=4))
    assert is_asked()
    record_runs(new_version(acme, people, "1.1"), "failed")
    assert not is_asked()
