"""Finds every form from the URL list, and sends each one twice, and from a page that has gone stale.

A new form fails until saves.py says how to fill it in, and then until it has the guard.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from html import unescape

import httpx
import pytest
from auditlog.models import LogEntry
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import resolve, reverse

from clinic.models import Location, Tablet
from compliance.actions.incidents import report_incident
from compliance.actions.reviews import start_reviews
from compliance.models import Review
from evals.queries import our_system
from tests.compliance.support import ticked
from tests.support.clinic import ROLES, signed_in
from tests.support.forms import form_at, form_in, forms_in
from tests.support.routes import ALLOWED, attempt
from tests.waitroom.saves import NOT_SHARED, saves

BOOKKEEPING = {"Submission", "Session", "RateLimitCounter", "Notice", "Permission", "ContentType"}
EXEMPT = {name for names in NOT_SHARED.values() for name in names.split()}


def stored():
    """In plain SQL, since this runs a thousand times."""
    cells = {}
    for model in apps.get_models(include_auto_created=True):
        if model.__name__ in BOOKKEEPING:
            continue
        changes = f"WHERE action != {LogEntry.Action.ACCESS}" * (model is LogEntry)
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {model._meta.pk.column}, * FROM {model._meta.db_table} {changes}")
            columns = [column[0] for column in cursor.description[1:]]
            for key, *row in cursor.fetchall():
                cells |= {(model.__name__, key, c): value for c, value in zip(columns, row, strict=True)}
    return cells


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def opened(world, urls, name, save):
    """In a browser of its own. Returns what sends it."""
    client = signed_in(getattr(world.people, save.role))
    if save.by_lock:
        return lambda values: client.post(urls[name], values, follow=True, drawn_at=False)
    page = save.page(client, urls[name]) if callable(save.page) else client.get(urls[save.page or name])
    form = form_in(client, page, urls[name])
    assert "guard" in form.values, "it has no guard"
    return lambda values: form.send(follow=True, **values)


def sent_twice(world, urls, name, save):
    send, before = opened(world, urls, name, save), stored()
    first = send(save.ours)
    once = stored()
    assert once != before, (
        f"it saved nothing: {first.context and first.context.get('form') and first.context['form'].errors}"
    )
    send(save.ours)
    assert stored() == once, "a second press changed something"


def sent_stale(world, urls, name, save):
    send, before = opened(world, urls, name, save), stored()
    theirs = save.ours if save.theirs is None else save.theirs
    if save.meanwhile:
        save.meanwhile(world)
    else:
        opened(world, urls, name, save)(theirs)
    after_theirs = stored()
    assert after_theirs != before, "the colleague saved nothing"
    answer, now = send(save.ours), stored()
    written = {cell: value for cell, value in after_theirs.items() if before.get(cell) != value}
    lost = {cell for cell, value in written.items() if now.get(cell) != value and cell[0] not in save.follows}
    assert not lost, f"the colleague's work was overwritten: {lost}"
    if save.meanwhile:
        assert now == after_theirs, "it was not refused"
        assert "changed after you opened" in answer.text
    if now == after_theirs and save.ours != theirs and not (save.page or save.by_lock):
        page = unescape(answer.text)
        typed = [
            getattr(value, "name", value)
            for key, value in save.ours.items()
            if theirs.get(key) != value and value
        ]
        assert all(str(value) in page for value in typed), "the typing was lost"
        for conflict in getattr(answer.context.get("form"), "conflicts", ()):
            assert conflict.saved in page


def test_every_form_that_changes_shared_data_is_listed(world, urls):
    clients, found = {role: signed_in(getattr(world.people, role)) for role in ROLES.split()}, set()
    for name, url in urls.items():
        for role in [role for role in clients if role in ALLOWED[name] and not name.startswith("api")]:
            page = attempt(clients[role], "get", url)
            found |= {name} if page.status_code == 405 else set()
            if not page.streaming:
                found |= {resolve(form.action.partition("?")[0]).url_name for form in forms_in(None, page)}
    assert found - EXEMPT - saves(world).keys() == set()
    assert len(found) > 90
    assert EXEMPT | saves(world).keys() <= urls.keys()


@pytest.mark.site_walk
def test_each_form_is_safe_to_send_twice_and_stale(world, urls):
    faults = {}
    for name, save in saves(world).items():
        with undone():
            here = urls | ((save.prepare and save.prepare(world)) or {})
            for check in (sent_twice, sent_stale):
                with undone():
                    try:
                        check(world, here, name, save)
                    except (AssertionError, StopIteration) as fault:
                        faults[name, check.__name__] = repr(fault)[:300]
    assert not faults, "\n".join(f"{key}: {fault}" for key, fault in faults.items())


def test_saving_again_keeps_what_each_person_changed(people):
    incident = report_incident(
        system=our_system(), title="A fault", detail="", serious=False, by=people.nurse
    )
    officer, url = signed_in(people.compliance), reverse("incident", args=[incident.pk])
    ours = form_at(officer, url)
    form_at(officer, url).send(cause="Their cause", fix="Their fix", owner=people.admin.pk)
    refused = ours.send(fix="Our fix")
    assert [(one.label, one.saved, one.yours) for one in refused.context["form"].conflicts] == [
        ("Owner", "Avery Admin", None),
        ("Cause", "Their cause", None),
        ("Fix", "Their fix", "Our fix"),
    ]
    form_in(officer, refused, url).send()
    incident.refresh_from_db()
    assert (incident.cause, incident.fix, incident.owner) == ("Their cause", "Our fix", people.admin)


def test_an_edit_with_no_guard_is_taken_as_stale(people):
    page = signed_in(people.admin).post("/setup/clinic/", {"name": "X", "time_zone": "UTC"}, drawn_at=False)
    assert "changed after you opened" in page.text


def test_a_refused_form_keeps_its_files_and_never_goes_on_without_them(people):
    start_reviews()
    review, officer = Review.objects.get(cadence__key="thresholds"), signed_in(people.compliance)
    files = [SimpleUploadedFile(name, name.encode()) for name in ("a.txt", "b.txt", "wrong.txt")]
    page = form_at(officer, reverse("review", args=[review.pk])).send(notes="Done", attachments=files)
    form = form_in(officer, form_in(officer, page).send(notes="Done, again"))
    assert len(form.values["kept-attachments"]) == 3
    form.values["kept-attachments"].pop()
    with undone():
        assert form.send(**ticked(review), attachments=SimpleUploadedFile("b.txt", b"new")).status_code == 302
        assert {(one.name, bytes(one.content)) for one in review.attachments.all()} == {
            ("a.txt", b"a.txt"),
            ("b.txt", b"new"),
        }
    assert "a.txt is no longer kept" in form.send(**ticked(review)).text
    assert not review.attachments.exists()


def test_presses_at_the_same_moment_take_turns(server, people):
    def at_once(url, *forms):
        cookies = {name: morsel.value for name, morsel in admin.cookies.items()}
        with ThreadPoolExecutor(len(forms)) as pool:
            return list(
                pool.map(
                    lambda form: httpx.post(
                        server + url, data=form, cookies=cookies, trust_env=False, timeout=60
                    ),
                    forms,
                )
            )

    admin = signed_in(people.admin)
    form = form_at(admin, "/setup/tablets/new/").values | {"name": "Hall"}
    assert (
        len({page.text for page in at_once("/setup/tablets/new/", *[form] * 6)})
        == Tablet.objects.count()
        == 1
    )

    url = reverse("edit_location", args=[Location.objects.get().pk])
    answers = at_once(url, *(form_at(admin, url).values | {"name": f"Site {n}"} for n in range(6)))
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [302]
