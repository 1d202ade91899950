from base64 import b32encode
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from clinic.actions.people import invite_person, save_person
from clinic.auth import totp
from clinic.models import Authenticator, Clinic
from clinic.queries import needs_two_steps
from tests.support.clinic import PASSWORD, api_client, signed_in
from tests.support.signing_in import code_of, enrol, give_code, give_password, is_signed_in


@pytest.fixture(autouse=True)
def _no_code_expires_during_a_test(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def half_way(username):
    client = Client()
    assert give_password(client, username).url == "/sign-in/code/"
    return client


def offered_key(client, url="/sign-in/code/"):
    return client.get(url).context["key"].replace(" ", "")


def test_codes_are_those_of_rfc_6238():
    key = b32encode(b"12345678901234567890").decode()
    assert [totp.code_at(key, at) for at in (59, 1111111109, 1234567890)] == ["287082", "081804", "005924"]


@pytest.mark.parametrize("username", ["admin", "compliance"])
def test_admin_and_compliance_get_nowhere_until_they_set_an_app_up(people, username):
    client = half_way(username)
    key = offered_key(client)
    assert "not the app" in give_code(client, code_of(key, 5)).text
    assert not is_signed_in(client)
    assert offered_key(client) == key
    codes = give_code(client, code_of(key)).context["codes"]
    assert is_signed_in(client)
    stored = f"{list(Authenticator.objects.values())}{dict(client.session)}"
    assert len(set(codes)) == 8
    assert not any(secret in stored for secret in (key, *codes))


@pytest.mark.parametrize("username", ["desk", "nurse", "auditor"])
def test_other_roles_need_only_a_password(people, client, username):
    give_password(client, username)
    assert is_signed_in(client)


@pytest.mark.parametrize(("mode", "clinic"), [(True, True), (True, False), (False, True)])
def test_only_the_demo_clinic_in_demo_mode_is_exempt(people, settings, mode, clinic):
    settings.DEMO = mode
    Clinic.objects.update(is_demo=clinic)
    assert needs_two_steps(people.admin) is not (mode and clinic)


@pytest.mark.parametrize(("steps", "works"), [(-2, False), (-1, True), (0, True), (1, True), (2, False)])
def test_a_code_works_once_and_only_near_its_time(people, time_machine, steps, works):
    key, _ = enrol(people.admin)
    time_machine.shift(timedelta(minutes=5))
    first, second, code = half_way("admin"), half_way("admin"), code_of(key, steps)
    give_code(first, f"{code[:3]} {code[3:]}")
    give_code(second, code)
    assert (is_signed_in(first), is_signed_in(second)) == (works, False)


def test_the_page_that_was_asked_for_follows_the_code(people, client):
    key, _ = enrol(people.admin)
    give_password(client, "admin", next="/setup/")
    assert give_code(client, code_of(key, 1)).url == "/setup/"


def test_a_recovery_code_works_once(people):
    _, codes = enrol(people.admin)
    first, second = half_way("admin"), half_way("admin")
    give_code(first, codes[3].lower().replace("-", " "))
    give_code(second, codes[3])
    assert (is_signed_in(first), is_signed_in(second)) == (True, False)
    assert "7 recovery codes left" in first.get("/account/").text


def test_wrong_codes_lock_the_account_and_the_password_does_not_lift_it(people, time_machine):
    key, _ = enrol(people.admin)
    for _ in range(4):
        time_machine.shift(timedelta(minutes=16))
        assert {give_code(half_way("admin"), "ñ١٢").status_code for _ in range(5)} == {200}
        assert give_code(half_way("admin"), code_of(key)).status_code == 429
    time_machine.shift(timedelta(minutes=16))
    assert "Try again in 24 hours" in give_code(half_way("admin"), code_of(key)).text


def test_a_half_finished_sign_in_lapses(people, time_machine):
    key, _ = enrol(people.compliance)
    slow = half_way("compliance")
    time_machine.shift(timedelta(minutes=16))
    assert give_code(slow, code_of(key)).url == "/sign-in/"
    overtaken = half_way("compliance")
    signed_in(people.admin).post(f"/setup/people/{people.compliance.pk}/sign-out/")
    assert give_code(overtaken, code_of(key)).url == "/sign-in/"


def test_a_second_browser_cannot_enrol_over_the_first(people):
    first, second = half_way("admin"), half_way("admin")
    keys = offered_key(first), offered_key(second)
    give_code(first, code_of(keys[0]))
    give_code(second, code_of(keys[1]))
    assert (is_signed_in(first), is_signed_in(second)) == (True, False)


def test_a_reset_link_does_not_get_round_the_code(people, client):
    key, _ = enrol(people.compliance)
    link = f"/join/{invite_person(person=people.compliance, by=people.admin)}/"
    client.post(link, dict.fromkeys(["password", "repeated"], "quite another phrase"))
    assert not is_signed_in(client)
    give_code(client, code_of(key, 1))
    assert is_signed_in(client)


def test_being_made_an_admin_ends_what_a_password_alone_had_opened(people):
    browser, script = signed_in(people.desk), api_client(people.desk)
    people.desk.roles = ["desk", "admin"]
    save_person(person=people.desk, by=people.admin)
    assert not is_signed_in(browser)
    assert script.get("/api/v1/visits/").status_code == 401
    assert offered_key(half_way("desk"))


def test_anyone_can_turn_it_on_and_off_with_their_password(people):
    here, elsewhere, url = signed_in(people.nurse), signed_in(people.nurse), "/account/two-step/"
    code = code_of(offered_key(here, url))
    assert "not your password" in here.post(url, {"code": code, "current": "wrong"}).text
    assert here.post(url, {"code": code, "current": PASSWORD}).context["codes"]
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    half_way("nurse")
    here.post(f"{url}off/", {"current": PASSWORD})
    assert give_password(Client(), "nurse").url == "/"


def test_an_admin_can_replace_their_app_but_not_go_without(people):
    old_key, old_codes = enrol(people.admin)
    admin, url = signed_in(people.admin), "/account/two-step/"
    assert "cannot be turned off" in admin.post(f"{url}off/", {"current": PASSWORD}).text
    admin.post(f"/setup/people/{people.admin.pk}/two-step/")
    assert Authenticator.objects.count() == 1
    key = offered_key(admin, url)
    admin.post(url, {"code": code_of(key), "current": PASSWORD})
    tries = [code_of(old_key, 1), old_codes[0], code_of(key, 1)]
    assert [give_code(half_way("admin"), code).status_code for code in tries] == [200, 200, 302]


def test_an_admin_resets_a_lost_phone_and_its_owner_is_told(people):
    old_key, _ = enrol(people.compliance)
    on_the_phone = signed_in(people.compliance)
    signed_in(people.admin).post(f"/setup/people/{people.compliance.pk}/two-step/")
    assert not is_signed_in(on_the_phone)
    assert offered_key(half_way("compliance")) != old_key
    assert "Avery Admin reset your two-step" in people.compliance.notices.get().text
