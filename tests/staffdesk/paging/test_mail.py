"""Pages by email, against real mail servers that work, refuse or never answer."""

import re
import ssl

import pytest
import trustme
from django.utils.html import strip_tags

from clinic.auth.credentials import encrypt
from clinic.models import Clinic, Location, Person
from staffdesk.actions.ladder import climb_ladder
from staffdesk.actions.pager_messages import MAIL, send_next_page
from staffdesk.actions.setup import save_step, send_trial
from staffdesk.models import PagerMessage, Step
from staffdesk.paging.pager import Pager
from staffdesk.paging.routes import delivered_page
from staffdesk.presenters.board import snapshot
from tests.support.clinic import signed_in
from tests.support.listeners import mail_listener, silent_listener
from tests.support.paging import on_call, page
from tests.support.patient import SessionPatient
from tests.support.server import eventually

pytestmark = pytest.mark.server


def use_server(people, port, **details):
    form = {"host": "127.0.0.1", "port": port, "security": "insecure", "sender": "desk@clinic.test"}
    assert signed_in(people.admin).post("/desk/alerting/mail/", form | details).status_code == 302


def add_staff(*addresses):
    for n, address in enumerate(addresses):
        Person.objects.create(username=f"nurse{n}", name=f"Nurse {n}", email=address, roles=["nurse"])


def send_test(people, address="mary.o'brien@clinic.test"):
    Person.objects.filter(pk=people.admin.pk).update(email=address)
    trial = send_trial(to=Person.objects.get(pk=people.admin.pk), by=people.admin)
    page()
    return PagerMessage.objects.get(pk=trial.pk)


def test_an_apostrophe_in_an_address_and_a_percent_in_a_password_arrive_as_typed(people):
    with mail_listener() as server:
        use_server(people, server.port, username="desk@clinic.test", password=" 100%41 &+sure")
        assert send_test(people).status == "sent"
    assert [letter.to for letter in server.received] == [["mary.o'brien@clinic.test"]]
    assert server.logins == [("desk@clinic.test", " 100%41 &+sure")]


def test_a_mail_server_saved_by_52b445a_still_sends(people):
    with mail_listener() as server:
        query = "smtp=127.0.0.1&mode=insecure&from=desk%40clinic.test&user=me&pass=a%2541&format=text"
        Clinic.objects.update(mail_url=encrypt(f"mailto://127.0.0.1:{server.port}?{query}"))
        assert send_test(people).status == "sent"
    assert server.logins == [("me", "a%41")]


@pytest.mark.parametrize("trusted", [True, False])
def test_starttls_checks_the_servers_certificate(people, tmp_path, monkeypatch, trusted):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    with mail_listener(tls_context=context, require_starttls=True) as server:
        use_server(people, server.port, security="starttls")
        result = send_test(people)
    assert (len(server.received), "certificate" in result.problem) == (trusted, not trusted)


def test_a_wrong_password_is_named(people):
    with mail_listener() as server:
        use_server(people, server.port, username="me", password="wrong")
        assert "username or password" in send_test(people).problem


def test_each_recipients_result_is_shown(people, tablet_token, mail):
    add_staff(*(f"{n}@clinic.test" for n in range(4)))
    mail.unknown |= {"1@clinic.test", "2@clinic.test"}
    mail.refuses.add("3@clinic.test")
    save_step(step=Step(after_seconds=0), by=people.admin)
    SessionPatient(tablet_token).press("emergency")
    page()
    items = re.findall(r"<li>(.*?)</li>", snapshot(people.desk)["alerts"][0]["html"], re.S)
    lines = [" ".join(strip_tags(item).split()) for item in items]
    assert lines == [
        "All staff at 0 s (Nurse 1, Nurse 2): ✕ Not reached The mail server refused the address (550).",
        "All staff at 0 s (Nurse 3): Not reached yet The mail server refused the message (451).",
        "All staff at 0 s (Nurse 0): ✓ Message sent",
    ]


def test_a_silent_mail_server_holds_up_no_other_channel_and_gets_two_connections(
    transactional_db, people, tablet_token, web
):
    add_staff(*(f"{n}@clinic.test" for n in range(20)))
    save_step(step=Step(after_seconds=0), by=people.admin)
    pager = Pager(mail_connections=2, others=4)
    with silent_listener() as server:
        use_server(people, server.port)
        SessionPatient(tablet_token).press("emergency")
        climb_ladder()
        eventually(lambda: pager.send_due_pages() or len(server.open) == 2)
        on_call(people, f"json://{web.host}", after=0)
        SessionPatient(tablet_token).begin().press("emergency")
        climb_ladder()
        eventually(lambda: pager.send_due_pages() or web.received)
        # It went while the first two emails were still waiting for a greeting.
        assert (server.taken, len(server.open)) == (2, 2)
    for threads in pager.threads.values():
        for thread in threads:
            thread.join()


def test_whoever_is_on_call_goes_before_all_staff_and_a_first_try_before_a_second(
    people, tablet_token, mail, wait
):
    add_staff("refused@clinic.test", "slow@clinic.test")
    mail.refuses.add("refused@clinic.test")
    save_step(step=Step(after_seconds=0), by=people.admin)
    on_call(people, "doctor@clinic.test", after=10)
    SessionPatient(tablet_token).press("emergency")
    climb_ladder()
    send_next_page(MAIL)
    mail.refuses.clear()
    wait(10)
    page()
    assert [letter.to[0].partition("@")[0] for letter in mail.received] == ["doctor", "slow", "refused"]


def test_an_emergency_goes_before_requests_that_were_queued_first(people, tablet_token, mail):
    add_staff("nurse@clinic.test")
    save_step(step=Step(after_seconds=0, includes_requests=True), by=people.admin)
    for kind in ("human", "emergency"):
        SessionPatient(tablet_token).press(kind)
        climb_ladder()
    page()
    assert [letter.subject.split()[0] for letter in mail.received] == ["Emergency", "A"]


def test_a_delivery_vouches_only_for_the_address_and_server_that_it_used(people, tablet_token, mail):
    def warned():
        shown = "may page nobody" in signed_in(people.admin).get("/setup/").text
        assert shown is not bool(delivered_page(Location.objects.get()))
        return shown

    assert warned()
    send_test(people)
    assert not warned()
    Person.objects.filter(pk=people.admin.pk).update(email="new@clinic.test")
    assert warned()
    send_test(people, "new@clinic.test")
    assert not warned()
    mail.unknown.add("new@clinic.test")
    send_test(people, "new@clinic.test")
    assert warned()
    send_test(people)
    use_server(people, mail.port, sender="other@clinic.test")
    assert warned()
