from clinic.actions.people import invite_person
from clinic.actions.tokens import issue_api_token
from tests.support.clinic import ROLES

WHO_MAY_OPEN = {
    f"nobody tablet {ROLES}": "sign_in forgot_password join pair",
    # Only someone who has just given their password.
    "": "second_step",
    ROLES: "sign_out account new_password new_authenticator no_authenticator end_other_sessions new_token",
    # The token is the nurse's.
    "nurse admin": "revoke_token",
    "admin": "clinic_settings edit_clinic add_location edit_location add_person edit_person invite_again "
    "person_access unlock sign_person_out reset_two_step add_tablet pair_again revoke_tablet "
    "add_holiday remove_holiday edit_tablet remove_tablet confirm_access",
}


def url_values(world):
    issue_api_token(person=world.people.nurse)
    return {
        "join": {"token": invite_person(person=world.people.desk, by=world.people.admin)},
        "revoke_token": {"pk": world.people.nurse.api_tokens.first().pk},
        "edit_location remove_holiday": {"pk": world.visit.location_id},
        "edit_person invite_again person_access unlock sign_person_out reset_two_step": {
            "pk": world.people.desk.pk
        },
        "pair_again revoke_tablet edit_tablet remove_tablet": {"pk": world.visit.tablet_id},
    }
