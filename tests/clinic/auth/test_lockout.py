from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from auditlog.models import LogEntry
from django.db import connection
from django.test import Client
from django.utils import timezone

from clinic.actions.passwords import check_credentials
from clinic.actions.sessions import remove_expired_access
from clinic.exceptions import Refused
from clinic.models import RateLimitCounter
from compliance.actions.signatures import check_password
from tests.support.clinic import PASSWORD, signed_in
from tests.support.signing_in import browser_at, give_password, is_signed_in


def guess(username, times, client=None):
    """From a new address each time, unless a browser is given."""
    return [give_password(client or browser_at(f"192.0.2.{n}"), username, "wrong") for n in range(times)]


def desk_computer():
    client = Client()
    give_password(client, "desk")
    client.post("/sign-out/")
    return client


def test_five_wrong_passwords_lock_an_account_for_a_quarter_of_an_hour(people, client, time_machine):
    assert {page.status_code for page in guess("desk", 5)} == {200}
    refused = give_password(client, "desk")
    assert (refused.status_code, is_signed_in(client)) == (429, False)
    assert "Try again in 15 minutes" in refused.text
    assert give_password(Client(), "nurse").status_code == 302
    time_machine.move_to(timezone.now() + timedelta(minutes=14))
    assert give_password(client, "desk").status_code == 429
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    assert give_password(client, "desk").status_code == 302


def test_the_right_password_starts_the_count_again(people):
    for _ in range(3):
        guess("desk", 4)
        assert give_password(Client(), "desk").status_code == 302


def test_an_unknown_username_is_answered_like_a_real_one_and_never_stored(people):
    def answers(username):
        return [(page.status_code, page.context["form"].errors) for page in guess(username, 6)]

    assert answers("my-password-by-mistake") == answers("desk")
    assert "by-mistake" not in f"{list(RateLimitCounter.objects.values())}{list(LogEntry.objects.values())}"


def test_a_stranger_cannot_lock_staff_out_of_a_computer_that_staff_have_used(people):
    computer = desk_computer()
    for username in ("desk", "nurse"):
        guess(username, 30, Client())
    guess("nobody", 60, Client())
    for username in ("nurse", "desk"):
        assert give_password(Client(), username).status_code == 429
        assert give_password(computer, username).status_code == 302


def test_a_known_browser_has_a_limit_too_and_its_cookie_cannot_be_forged(people):
    computer, forger = desk_computer(), Client()
    guess("nurse", 5, computer)
    forger.cookies["waitroom_known"] = str(people.admin.pk)
    assert [give_password(client, "nurse").status_code for client in (computer, forger)] == [429, 429]


def test_a_lock_leaves_sessions_and_the_alarm_alone(people):
    desk = signed_in(people.desk)
    guess("desk", 6)
    assert desk.get("/desk/").status_code == 200
    del desk.cookies["sessionid"]
    assert desk.get("/desk/alarm/").status_code == 200


@pytest.mark.parametrize(
    ("guesser", "neighbour", "elsewhere"),
    [
        ("198.51.100.7", "::ffff:198.51.100.7", "198.51.100.8"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:1::1"),
    ],
)
def test_one_network_cannot_try_many_accounts(people, guesser, neighbour, elsewhere):
    for n in range(50):
        client = Client(REMOTE_ADDR=guesser, headers={"X-Forwarded-For": f"203.0.113.{n}"})
        assert give_password(client, f"user{n}").status_code == 200
    assert give_password(browser_at(neighbour), "desk").status_code == 429
    assert give_password(browser_at(elsewhere), "desk").status_code == 302


def test_good_sign_ins_from_one_address_are_never_limited(people):
    assert {give_password(Client(), "desk").status_code for _ in range(60)} == {302}


def test_wrong_passwords_at_signing_count_towards_lockout(people):
    for _ in range(5):
        with pytest.raises(Refused, match="Nothing was signed"):
            check_password(people.compliance, "wrong")
    with pytest.raises(Refused, match="Too many wrong passwords"):
        check_password(people.compliance, PASSWORD)
    assert give_password(Client(), "compliance").status_code == 429


def test_a_stranger_cannot_stop_someone_signing(people):
    guess("compliance", 6)
    assert give_password(Client(), "compliance").status_code == 429
    check_password(people.compliance, PASSWORD)


def test_an_admin_is_told_of_a_lock_and_can_lift_it(people):
    guess("desk", 8)
    admin = signed_in(people.admin)
    assert "locked out" in people.admin.notices.get().text
    assert "Your account was locked" in people.desk.notices.get().text
    assert "Locked out" in admin.get("/setup/").text
    admin.post(f"/setup/people/{people.desk.pk}/unlock/")
    assert "Locked out" not in admin.get("/setup/").text
    assert give_password(Client(), "desk").status_code == 302


def test_the_audit_log_has_each_attempt_with_its_real_address(people):
    client = Client(REMOTE_ADDR="192.0.2.9", headers={"X-Forwarded-For": "203.0.113.1"})
    give_password(client, "desk", "wrong")
    give_password(client, "desk")
    entries = LogEntry.objects.get_for_object(people.desk).order_by("-id")[:2]
    assert [(e.changes["account"][1], e.actor, e.remote_addr) for e in entries] == [
        ("signed in", people.desk, "192.0.2.9"),
        ("wrong password", None, "192.0.2.9"),
    ]


@pytest.mark.django_db(transaction=True)
def test_guessing_in_parallel_gains_nothing(people):
    def attempt(n):
        try:
            check_credentials(username="desk", password="wrong", network=str(n), voucher=None)
        except Refused as refusal:
            return "do not match" in str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(attempt, range(24))) == 5


def test_only_spent_counts_are_removed(people, time_machine):
    guess("nurse", 1)
    time_machine.move_to(timezone.now() + timedelta(hours=2))
    guess("desk", 5, Client())
    remove_expired_access()
    assert list(RateLimitCounter.objects.values_list("count", flat=True)) == [5, 5]


@pytest.mark.parametrize(
    ("asked", "sent"),
    [
        ("/desk/flags/", "/desk/flags/"),
        ("https://example.org/", "/"),
        ("//example.org", "/"),
        ("sign_out", "/"),
    ],
)
def test_signing_in_leads_only_to_our_own_pages(people, client, asked, sent):
    assert give_password(client, "desk", next=asked).url == sent
