"""Hashing is slow on purpose. Inside a transaction it would hold SQLite's one write lock."""

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection

from clinic.actions.first_run import found_clinic
from clinic.actions.passwords import change_password, check_credentials
from clinic.actions.people import accept_invitation, invite_person, save_person
from clinic.models import Person
from waitroom.demo import seed
from waitroom.demo.sample import PASSWORD


@pytest.fixture
def in_a_transaction(transactional_db, monkeypatch):
    """For each password hashed, whether a transaction was open."""
    seen, encode = [], MD5PasswordHasher.encode

    def watched(*arguments):
        seen.append(connection.in_atomic_block)
        return encode(*arguments)

    monkeypatch.setattr(MD5PasswordHasher, "encode", watched)
    return seen


def test_no_password_is_hashed_inside_a_transaction(in_a_transaction):
    names = {"clinic_name": "Elm", "location_name": "Main", "name": "Ada", "username": "ada"}
    admin = found_clinic(**names, time_zone="UTC", password="first of three")
    added = save_person(person=Person(username="dee", name="Dee", roles=["desk"]), by=admin)
    added = accept_invitation(token=invite_person(person=added, by=admin), password="second of three")
    change_password(password="third of three", by=added)
    assert check_credentials(username="dee", password="third of three", network="", voucher=None) == added
    assert in_a_transaction == [False] * 4


def test_the_demo_hashes_its_one_password_before_it_founds_the_clinic(in_a_transaction):
    seed._found_clinic()
    assert in_a_transaction == [False]
    assert [person.check_password(PASSWORD) for person in Person.objects.all()] == [True] * 5
