"""Walks every URL as nobody, as a paired tablet, and in each role. A new URL fails until it is listed."""

import pytest
from django.core.management import call_command
from django.test import Client

from tests.support.clinic import OVERSIGHT, ROLES, api_client, signed_in
from tests.support.databases import stored_files
from tests.support.routes import ALLOWED, SURNAME, attempt, every_pattern, let_in, open_url, text_of

API_WRITES = {
    "api-escalation-acknowledge": "desk nurse",
    "api-escalation-resolve": "desk nurse",
    "api-chart-send": "desk nurse",
    "api-chart-entered": "desk nurse",
    "api-run-list": OVERSIGHT,
    "api-run-cancel": OVERSIGHT,
    "api-call-list": "compliance admin",
}

PUBLIC = {name for name, allowed in ALLOWED.items() if "nobody" in allowed}


def is_api(name):
    return name.startswith("api-")


@pytest.mark.site_walk(postgresql=True)
@pytest.mark.parametrize("who", ["nobody", "tablet", *ROLES.split()])
def test_every_url_lets_in_exactly_who_it_should(people, urls, tablet_token, who):
    assert urls.keys() == ALLOWED.keys()
    if who in ROLES.split():
        pages, api = signed_in(getattr(people, who)), api_client(getattr(people, who))
    else:
        pages = api = Client(headers={"Authorization": f"Bearer {tablet_token}"} if who == "tablet" else {})
        pages.cookies["waitroom_tablet"] = tablet_token if who == "tablet" else ""
    clients = {name: api if is_api(name) else pages for name in urls}
    answers = {name: open_url(clients[name], name, url) for name, url in urls.items()}
    allowed = {name for name, roles in ALLOWED.items() if who in roles}
    assert {name for name, answer in answers.items() if let_in(answer) or name == "home"} == allowed

    posted = {name: attempt(clients[name], "post", urls[name]) for name in urls.keys() - allowed}
    assert not [name for name, answer in posted.items() if let_in(answer) and answer.status_code != 405]

    naming = {name for name, answer in answers.items() if SURNAME in text_of(answer)}
    assert bool(naming) is (who in ("desk", "nurse")), naming

    for name, answer in answers.items():
        policy = answer["Content-Security-Policy"]
        assert ("frame-ancestors 'none'" in policy, "unsafe" in policy) == (True, False), name
        assert answer["X-Content-Type-Options"] == "nosniff", name
        assert "no-store" in answer["Cache-Control"], name


def test_every_url_says_who_may_open_it():
    assert {pattern.name for pattern in every_pattern()} == ALLOWED.keys()


def test_writing_through_the_api_needs_its_own_roles(people, urls):
    methods = {p.name: set(p.callback.actions) - {"get", "head"} for p in every_pattern() if is_api(p.name)}
    assert {name: found for name, found in methods.items() if found} == {
        name: {"post"} for name in API_WRITES
    }
    clients = {role: api_client(getattr(people, role)) for role in ROLES.split()}
    for name, roles in API_WRITES.items():
        writers = {role for role, client in clients.items() if let_in(attempt(client, "post", urls[name]))}
        assert writers == set(roles.split()), name


def test_a_token_opens_no_page_and_a_session_no_endpoint(people, urls):
    people.admin.roles = ROLES.split()
    people.admin.save()
    pages, api = signed_in(people.admin), api_client(people.admin)
    crossed = {
        name for name, url in urls.items() if let_in(open_url(pages if is_api(name) else api, name, url))
    }
    assert crossed - PUBLIC == {"api_schema", "api_docs"}


def test_no_page_takes_a_form_from_another_site(people, urls):
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "https://elsewhere.example"})
    browser.force_login(people.admin)
    answers = {name: attempt(browser, "post", url) for name, url in urls.items() if not is_api(name)}
    unchecked = {name for name, answer in answers.items() if "could not be checked" not in text_of(answer)}
    assert unchecked == {"webhook", "api_schema", "api_docs", "health", "metrics"}
    assert answers["health"].status_code == answers["metrics"].status_code == 405


def test_uploads_are_never_pages_and_have_no_address_of_their_own(people, urls, settings):
    officer = signed_in(people.compliance)
    for name in ("attachment", "call_audio"):
        answer = officer.get(urls[name])
        assert answer["Content-Type"] in ("application/octet-stream", "audio/mpeg"), name
        assert answer["Content-Security-Policy"].startswith("sandbox;"), name
    stored = [path.relative_to(settings.MEDIA_ROOT) for path in stored_files()]
    assert stored
    for prefix in ("/", "/media/", "/uploads/", "/static/", "/static/../uploads/"):
        assert officer.get(f"{prefix}{stored[0]}").status_code == 404


def test_the_openapi_schema_is_valid_and_describes_the_endpoints(people, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    schema = api_client(people.desk).get("/api/v1/schema/?format=json").json()
    assert {"/api/v1/escalations/", "/api/v1/visits/", "/api/v1/runs/"} <= schema["paths"].keys()
