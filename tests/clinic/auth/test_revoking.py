"""Ending access: tokens, sessions, sockets and links."""

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from clinic.actions.authenticators import reset_authenticator
from clinic.actions.people import accept_invitation, invite_person, save_person
from clinic.models import ApiToken, Invitation, Person, Submission, Tablet
from tests.support.clinic import PASSWORD, add_person, api_client, signed_in
from tests.support.patient import open_socket
from tests.support.signing_in import close_code, give_password, is_signed_in
from waitroom.commands import main


def works(token):
    return (
        Client().get("/api/v1/escalations/", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    )


def set_active(person, active, by):
    person.is_active = active
    save_person(person=person, by=by)


def test_a_token_needs_the_password_is_shown_once_and_can_be_revoked(people):
    desk, form = signed_in(people.desk), {"name": "Wall display", "current": PASSWORD}
    assert "not your password" in desk.post("/account/tokens/new/", form | {"current": "wrong"}).text
    token = desk.post("/account/tokens/new/", form).context["token"]
    assert "Never" in desk.get("/account/").text
    assert works(token)
    page = desk.get("/account/").text
    assert ("Wall display" in page, "Never" in page, token in page) == (True, False, False)
    desk.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert not works(token)


def test_the_shell_makes_and_revokes_tokens(people, capsys, monkeypatch):
    monkeypatch.setattr("waitroom.commands.token.open_clinic", lambda demo: None)
    main(["token", "admin"])
    main(["token", "desk", "--name", "Display"])
    admins, desks = capsys.readouterr().out.splitlines()
    main(["token", "desk", "--revoke-all"])
    assert (works(admins), works(desks)) == (True, False)
    with pytest.raises(SystemExit):
        main(["token", "desk", "--name", "x" * 61])


def test_no_token_link_or_code_is_stored_as_it_was_given(people, tablet_token):
    admin = signed_in(people.admin)
    secrets = [
        tablet_token,
        invite_person(person=people.desk, by=people.admin),
        admin.post("/account/tokens/new/", {"name": "A", "current": PASSWORD}).context["token"],
        admin.post(f"/setup/tablets/{Tablet.objects.get().pk}/code/", drawn_at="/setup/").context["code"],
        PASSWORD,
    ]
    stored = str(
        [list(model.objects.values()) for model in (Tablet, Invitation, ApiToken, Person, Submission)]
    )
    assert not [secret for secret in secrets if secret in stored or secret.replace("-", "") in stored]


def test_an_api_token_buys_no_cookie(people):
    assert not api_client(people.desk).get("/api/v1/escalations/").cookies


def test_what_deactivation_ends_stays_ended(people):
    leaver = add_person(people.admin, "leaver", "desk", "admin")
    browser, script = signed_in(leaver), api_client(leaver)
    browser.get("/desk/")
    links = [invite_person(person=leaver, by=people.admin), invite_person(person=people.nurse, by=leaver)]
    set_active(leaver, False, by=people.admin)
    assert give_password(Client(), "leaver").status_code == 200
    set_active(leaver, True, by=people.admin)
    assert not is_signed_in(browser)
    assert browser.get("/desk/alarm/").status_code == 302
    assert script.get("/api/v1/escalations/").status_code == 401
    assert [Client().get(f"/join/{link}/").status_code for link in links] == [404, 404]


@pytest.mark.parametrize("how", ["deactivated", "signed out"])
def test_ending_someones_access_closes_every_socket_of_theirs(server, people, live, how):
    def connect(person, path, cookie):
        cookies = browsers[person].cookies
        return open_socket(server, path, Cookie=f"{cookie}={cookies[cookie].value}", Origin=server)

    browsers = {person: signed_in(person) for person in (people.nurse, people.desk)}
    browsers[people.nurse].get(f"/scripts/{live.number}/preview/")
    ways = [
        ("/ws/desk/", "sessionid"),
        ("/ws/alarm/", "waitroom_alarm"),
        ("/ws/preview/", "waitroom_preview"),
    ]
    theirs, colleagues = [connect(people.nurse, *way) for way in ways], connect(people.desk, *ways[0])
    if how == "deactivated":
        set_active(people.nurse, False, by=people.admin)
    else:
        signed_in(people.admin).post(f"/setup/people/{people.nurse.pk}/sign-out/")
    assert [close_code(socket) for socket in theirs] == [4401] * 3
    for way in ways:
        with pytest.raises(InvalidStatus):
            connect(people.nurse, *way)
    assert colleagues.ping().wait(30)


def test_signing_out_elsewhere_keeps_this_session(people):
    here, elsewhere = signed_in(people.desk), signed_in(people.desk)
    here.post("/account/sessions/end/")
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)


def test_a_reset_password_or_a_lost_phone_ends_api_tokens(people):
    for reset in (
        lambda: accept_invitation(
            token=invite_person(person=people.desk, by=people.admin), password=PASSWORD
        ),
        lambda: reset_authenticator(person=people.desk, by=people.admin),
    ):
        api = api_client(people.desk)
        assert api.get("/api/v1/runs/").status_code == 200
        reset()
        assert api.get("/api/v1/runs/").status_code == 401
