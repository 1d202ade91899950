"""Every socket, tried with every credential, and listened to from another location."""

import json

import pytest
from websockets.exceptions import InvalidStatus

from clinic.actions.tablets import add_paired_tablet
from clinic.actions.tokens import issue_api_token
from clinic.models import Location
from intake.auth import probe_token
from intake.models import Escalation
from staffdesk.actions.ladder import climb_ladder
from staffdesk.actions.setup import save_step
from staffdesk.models import Step
from tests.support.clinic import ROLES, add_person, signed_in
from tests.support.patient import SocketPatient, open_socket
from tests.support.routes import NAME, SURNAME
from tests.support.server import eventually
from tests.support.signing_in import browser_at, give_password
from waitroom.routing import routes

WHO_MAY_CONNECT = {
    "/ws/intake/": {"tablet cookie", "tablet token", "probe token"},
    "/ws/preview/": {"nurse", "compliance", "admin", "auditor"},
    "/ws/desk/": {"desk", "nurse"},
    "/ws/alarm/": {"desk", "nurse", "compliance", "admin", "logged-off desk"},
    "/": set(),
}


def cookies_of(client, *only):
    kept = (f"{name}={c.value}" for name, c in client.cookies.items() if name in only or not only)
    return {"Cookie": "; ".join(kept)}


def connects(server, path, **headers):
    try:
        open_socket(server, path, **headers).close()
    except InvalidStatus:
        return False
    return True


@pytest.fixture
def credentials(people, live, tablet_token):
    browsers = {role: signed_in(getattr(people, role)) for role in ROLES.split()}
    for browser in browsers.values():
        browser.get(f"/scripts/{live.number}/preview/")
    half_way = browser_at("127.0.0.1")
    give_password(half_way, "admin")
    tokens = {
        "tablet token": tablet_token,
        "probe token": probe_token(version_id=live.pk, staffed=True),
        "API token": issue_api_token(person=people.nurse),
    }
    return {
        "nobody": {},
        "admin without a code": cookies_of(half_way),
        "logged-off desk": cookies_of(browsers["desk"], "waitroom_alarm"),
        "tablet cookie": {"Cookie": f"waitroom_tablet={tablet_token}"},
        **{role: cookies_of(browser) for role, browser in browsers.items()},
        **{name: {"Authorization": f"Bearer {token}"} for name, token in tokens.items()},
    }


def test_every_socket_lets_in_exactly_who_it_should(server, credentials):
    assert {f"/{route.pattern}" for route in routes} == WHO_MAY_CONNECT.keys()
    for path, allowed in WHO_MAY_CONNECT.items():
        for origin in ({"Origin": server}, {"Origin": "https://elsewhere.example"}, {}):
            got_in = {who for who, sent in credentials.items() if connects(server, path, **sent, **origin)}
            # A cookie counts only from our own pages.
            ours = server in origin.values()
            assert got_in == {who for who in allowed if ours or "token" in who}, (path, origin)


@pytest.mark.parametrize(
    ("role", "path"),
    [("desk", "/ws/desk/"), ("nurse", "/ws/desk/"), *((role, "/ws/alarm/") for role in ROLES.split()[:4])],
)
def test_a_socket_hears_only_its_own_location(server, people, live, tablet_token, role, path):
    annex = Location.objects.create(name="Annex")
    save_step(step=Step(after_seconds=0), by=people.admin)
    stranger = SocketPatient(server, tablet_token).begin().answer_until("reason", name=NAME)
    elsewhere = stranger.say("I cannot breathe")["reference"]
    own = SocketPatient(server, add_paired_tablet(name="Door", location=annex)).press("emergency")[
        "reference"
    ]
    climb_ladder()

    def hears(person, reference):
        with open_socket(server, path, **cookies_of(signed_in(person)), Origin=server) as socket:
            heard = eventually(lambda: reference in (frame := socket.recv(30)) and frame, 30)
            socket.send(json.dumps({"type": "shown", "references": [elsewhere]}))
            return heard

    at_the_annex = hears(add_person(people.admin, "away", role, locations=[annex]), own)
    assert (elsewhere in at_the_annex, SURNAME in at_the_annex) == (False, False)
    assert Escalation.objects.get(reference=elsewhere).shown_at is None
    assert (SURNAME in hears(getattr(people, role), elsewhere)) is (path == "/ws/desk/")


def test_a_tablet_cannot_resume_another_tablets_visit(server, live, tablet_token):
    secret = SocketPatient(server, tablet_token).start()["secret"]
    other = add_paired_tablet(name="Door", location=Location.objects.get())
    replies = [
        SocketPatient(server, token).turn(type="resume", secret=secret) for token in (other, tablet_token)
    ]
    assert [reply["type"] for reply in replies] == ["reset", "history"]
