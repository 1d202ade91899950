from datetime import timedelta
from urllib.parse import urlsplit

from auditlog.models import LogEntry
from django.db.models.signals import pre_save
from django.test import Client
from django.utils import timezone

from clinic.actions.first_run import issue_founding_link
from clinic.models import Clinic, Location, Person, Tablet
from clinic.queries import tablet_with_token
from tests.support.clinic import PASSWORD, api_client, signed_in
from tests.support.patient import SessionPatient

TWICE = {"password": PASSWORD, "repeated": PASSWORD}


def test_the_founding_link_works_once(db, client):
    stale, link = (f"/join/{issue_founding_link()}/" for _ in range(2))
    assert client.get(stale).status_code == 404
    form = {
        "clinic_name": "Elm",
        "time_zone": "Mars/Olympus",
        "location_name": "Main",
        "name": "A B",
        "username": "ab",
    }
    assert "time_zone" in client.post(link, form | TWICE).context["form"].errors
    assert client.post(link, form | TWICE | {"time_zone": "America/Denver"}).url == "/sign-in/code/"
    assert (Clinic.objects.get().is_demo, Person.objects.get().roles) == (False, ["admin"])
    assert Client().get(link).status_code == 404


def invite(admin):
    page = signed_in(admin).post(
        "/setup/people/new/", {"name": "Pat Lee", "username": "pat", "roles": ["desk", "nurse"]}
    )
    return urlsplit(page.context["link"]).path


def test_an_invited_person_chooses_a_password_once(people, client):
    link = invite(people.admin)
    assert client.post(link, {"password": "short", "repeated": "short"}).context["form"].errors
    assert client.post(link, TWICE | {"repeated": "another"}).context["form"].errors
    assert client.post(link, TWICE, follow=True).request["PATH_INFO"] == "/desk/"
    assert Client().post(link, TWICE).status_code == 404
    assert Client().login(username="pat", password=PASSWORD)


def test_an_invitation_expires(people, client, time_machine):
    link = invite(people.admin)
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert client.get(link).status_code == 404


def test_the_last_admin_cannot_give_up_the_role(people):
    form = {"name": "Avery", "username": "admin", "roles": ["desk"], "is_active": "on"}
    assert "needs an admin" in signed_in(people.admin).post(f"/setup/people/{people.admin.pk}/", form).text
    assert Person.objects.get(username="admin").roles == ["admin"]


def test_someone_who_can_no_longer_sign_in_loses_their_session_and_token(people):
    browser, script = signed_in(people.desk), api_client(people.desk)
    signed_in(people.admin).post(
        f"/setup/people/{people.desk.pk}/", {"name": "D", "username": "desk", "roles": ["desk"]}
    )
    assert browser.get("/desk/").status_code == 302
    assert script.get("/api/v1/visits/").status_code == 401


def test_a_pairing_code_works_once_and_signs_staff_out(people):
    admin = signed_in(people.admin)
    code = admin.post(
        "/setup/tablets/new/", {"name": "Lobby", "location": Location.objects.get().pk}
    ).context["code"]
    assert admin.get("/tablet/").url == "/pair/"
    assert (
        admin.post("/pair/", {"code": code.lower().replace("-", " ")}, follow=True).request["PATH_INFO"]
        == "/tablet/"
    )
    assert admin.get("/setup/").status_code == 302
    assert "wrong or has expired" in Client().post("/pair/", {"code": code}).text
    signed_in(people.admin).post(f"/setup/tablets/{Tablet.objects.get().pk}/revoke/", drawn_at="/setup/")
    assert admin.get("/tablet/").url == "/pair/"


def test_a_pairing_code_expires(people, client, time_machine):
    form = {"name": "Lobby", "location": Location.objects.get().pk}
    code = signed_in(people.admin).post("/setup/tablets/new/", form).context["code"]
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert "wrong or has expired" in client.post("/pair/", {"code": code}).text


def test_changes_are_audited_by_name_and_leak_no_receiver(people):
    receivers = len(pre_save.receivers)
    signed_in(people.admin).post("/setup/clinic/", {"name": "Oak Clinic", "time_zone": "America/Chicago"})
    entry = LogEntry.objects.get_for_object(Clinic.objects.get()).latest("id")
    assert (entry.actor, entry.changes["name"][1]) == (people.admin, "Oak Clinic")
    assert len(pre_save.receivers) == receivers


def test_names_that_differ_only_in_capitals_are_one_name(people):
    admin = signed_in(people.admin)
    assert (
        "“desk” is already in use"
        in admin.post("/setup/people/new/", {"name": "D", "username": "Desk", "roles": "desk"}).text
    )
    assert (
        "“Main office” is already in use"
        in admin.post("/setup/locations/new/", {"name": "main  OFFICE"}).text
    )
    assert (
        admin.post(f"/setup/locations/{Location.objects.get().pk}/", {"name": "Main Office"}).status_code
        == 302
    )


def test_a_tablet_is_moved_while_connected_and_removed_with_its_visits_kept(people, live, tablet_token):
    patient, admin, north = (
        SessionPatient(tablet_token).begin(),
        signed_in(people.admin),
        Location.objects.create(name="North"),
    )
    url = f"/setup/tablets/{patient.visit.tablet_id}/"
    admin.post(url, {"name": "Hall", "location": north.pk})
    assert (patient.visit.location.name, patient.begin().visit.location.name) == ("Main office", "North")
    admin.post(f"{url}remove/", drawn_at=url, follow=True)
    assert (
        "Hall" in admin.get("/setup/").text,
        tablet_with_token(tablet_token),
        patient.visit.tablet.name,
    ) == (False, None, "Hall")
    late = admin.post(url, {"name": "Porch", "location": north.pk}, follow=True)
    assert "Hall has been removed, so it cannot be changed." in late.text
