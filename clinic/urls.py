from django.contrib.auth.views import LogoutView
from django.urls import path

from clinic.views import account, invitations, people, restores, setup, sign_in, tablets

MENU = {"clinic_settings": "Set-up"}

urlpatterns = [
    path("sign-in/", sign_in.sign_in, name="sign_in"),
    path("sign-in/code/", sign_in.second_step, name="second_step"),
    path("forgot-password/", sign_in.forgot_password, name="forgot_password"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("join/<str:token>/", invitations.join, name="join"),
    path("pair/", tablets.pair, name="pair"),
    path("account/", account.overview, name="account"),
    path("account/password/", account.new_password, name="new_password"),
    path("account/two-step/", account.new_authenticator, name="new_authenticator"),
    path("account/two-step/off/", account.no_authenticator, name="no_authenticator"),
    path("account/sessions/end/", account.end_other_sessions, name="end_other_sessions"),
    path("account/tokens/new/", account.new_token, name="new_token"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke_token"),
    path("setup/", setup.overview, name="clinic_settings"),
    path("setup/restored/", restores.confirm, name="confirm_access"),
    path("setup/clinic/", setup.edit_clinic, name="edit_clinic"),
    path("setup/locations/new/", setup.edit_location, name="add_location"),
    path("setup/locations/<int:pk>/", setup.edit_location, name="edit_location"),
    path("setup/holidays/new/", setup.new_holiday, name="add_holiday"),
    path("setup/holidays/<int:pk>/remove/", setup.drop_holiday, name="remove_holiday"),
    path("setup/people/new/", people.add_person, name="add_person"),
    path("setup/people/<int:pk>/", people.edit_person, name="edit_person"),
    path("setup/people/<int:pk>/link/", people.invite_again, name="invite_again"),
    path("setup/people/<int:pk>/access/", people.access, name="person_access"),
    path("setup/people/<int:pk>/unlock/", people.change_access, {"verb": "unlock"}, name="unlock"),
    path(
        "setup/people/<int:pk>/sign-out/", people.change_access, {"verb": "sign out"}, name="sign_person_out"
    ),
    path("setup/people/<int:pk>/two-step/", people.change_access, {"verb": "reset"}, name="reset_two_step"),
    path("setup/tablets/new/", tablets.add_tablet, name="add_tablet"),
    path("setup/tablets/<int:pk>/", tablets.edit_tablet, name="edit_tablet"),
    path("setup/tablets/<int:pk>/remove/", tablets.remove, name="remove_tablet"),
    path("setup/tablets/<int:pk>/code/", tablets.pair_again, name="pair_again"),
    path("setup/tablets/<int:pk>/revoke/", tablets.revoke, name="revoke_tablet"),
]
