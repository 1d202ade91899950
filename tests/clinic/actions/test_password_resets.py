"""Forgotten passwords: by email, through an admin, and from the server's shell."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from clinic.actions.locations import set_mail_server
from clinic.actions.people import invite_person, save_person
from clinic.mail import mail_url
from clinic.tasks import send_reset_links
from tests.support.clinic import PASSWORD, signed_in
from tests.support.listeners import mail_listener
from tests.support.signing_in import enrol, give_code, give_password, is_signed_in
from waitroom.commands import main

NEW = "quite another phrase"
TWICE = {"password": NEW, "repeated": NEW}


@pytest.fixture
def inbox(people):
    """A real mail server on loopback, and a desk worker with an address who has signed in before."""
    with mail_listener() as listener:
        account = {"security": "insecure", "username": "", "password": "", "sender": "waitroom@example.org"}
        set_mail_server(url=mail_url(host="127.0.0.1", port=listener.port, **account), by=people.admin)
        people.desk.email = "dana@example.org"
        save_person(person=people.desk, by=people.admin)
        give_password(Client(), "desk")
        yield listener


def forget(username, **headers):
    page = Client(headers=headers).post("/forgot-password/", {"username": username})
    send_reset_links()
    return page


def link_in(text):
    return re.search(r"\S*/join/\S+", text)[0]


def test_an_emailed_link_resets_the_password_once_and_ends_old_sessions(people, inbox, client):
    old_session = signed_in(people.desk)
    forget("desk")
    send_reset_links()
    (mail,) = inbox.received
    assert mail.to == ["dana@example.org"]
    assert is_signed_in(old_session)
    client.post(link_in(mail.body), TWICE)
    assert (is_signed_in(client), is_signed_in(old_session)) == (True, False)
    assert Client().get(link_in(mail.body)).status_code == 404
    assert [give_password(Client(), "desk", word).status_code for word in (PASSWORD, NEW)] == [200, 302]


def test_the_asker_cannot_choose_where_the_link_points(inbox, settings):
    settings.ALLOWED_HOSTS = ["*"]
    forget("desk", Host="elsewhere.example")
    settings.SITE_URL = "https://checkin.example.org"
    forget("desk", Host="elsewhere.example")
    assert [urlsplit(link_in(mail.body)).netloc for mail in inbox.received] == [
        "testserver",
        "checkin.example.org",
    ]


def test_an_emailed_link_ends_after_an_hour_or_with_its_address(people, inbox, client, time_machine):
    forget("desk")
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    forget("desk")
    old, new = (link_in(mail.body) for mail in inbox.received)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    people.desk.email = "dana@example.net"
    save_person(person=people.desk, by=people.admin)
    assert client.get(new).status_code == 404


def test_a_stranger_can_neither_flood_a_mailbox_nor_cancel_an_admins_link(people, inbox, client):
    token = invite_person(person=people.desk, by=people.admin)
    assert [forget("desk").status_code for _ in range(21)] == [200] * 20 + [429]
    assert len(inbox.received) == 3
    assert client.get(f"/join/{token}/").status_code == 200


def test_when_the_mail_is_refused_the_admins_are_asked(people, inbox):
    inbox.refuses.add("dana@example.org")
    forget("desk")
    assert "reset the password of Dana Desk" in people.admin.notices.get().text


def test_with_no_mail_server_an_admin_is_asked_and_makes_the_link(people, client):
    assert forget("nobody").templates[0].name == forget("desk").templates[0].name == "clinic/reset_asked.html"
    admin = signed_in(people.admin)
    assert "Make a reset link" in admin.get(people.admin.notices.get().link).text
    link = admin.post(f"/setup/people/{people.desk.pk}/link/").context["link"]
    for _ in range(5):
        give_password(Client(), "desk", "wrong")
    client.post(link, TWICE)
    assert is_signed_in(client)
    assert give_password(Client(), "desk", NEW).status_code == 302
    assert "a link from Avery Admin" in people.desk.notices.first().text


def test_a_reset_link_lasts_a_day(people, client, time_machine):
    token = invite_person(person=people.desk, by=people.admin)
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    assert client.get(f"/join/{token}/").status_code == 404


@pytest.mark.parametrize("weak", ["short", "password123", "83920174650", "Casey Compliance"])
def test_a_weak_password_is_refused(people, client, weak):
    link = f"/join/{invite_person(person=people.compliance, by=people.admin)}/"
    assert "password" in client.post(link, {"password": weak, "repeated": weak}).context["form"].errors


def test_changing_a_password_needs_the_old_one_and_keeps_only_this_session(people):
    here, elsewhere = signed_in(people.desk), signed_in(people.desk)
    assert "not your password" in here.post("/account/password/", TWICE | {"current": "wrong"}).text
    assert is_signed_in(elsewhere)
    here.post("/account/password/", TWICE | {"current": PASSWORD})
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert give_password(Client(), "desk", NEW).status_code == 302


@pytest.mark.parametrize("lost_phone", [False, True])
def test_the_shell_lets_a_locked_out_sole_admin_back_in(people, client, capsys, monkeypatch, lost_phone):
    monkeypatch.setattr("waitroom.commands.recover.open_clinic", lambda demo: None)
    _, codes = enrol(people.admin)
    give_password(client, "admin")
    for _ in range(5):
        give_code(client, "wrong")
        give_password(Client(), "admin", "wrong")
    assert main(["recover", "admin", *["--lost-phone"] * lost_phone]) == 0
    page = client.post(capsys.readouterr().out.strip(), TWICE, follow=True)
    assert ("Set up two-step sign-in" in page.text) is lost_phone
    give_code(client, codes[0])
    assert is_signed_in(client) is not lost_phone
