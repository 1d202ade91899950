from django.urls import path

from staffdesk.views import (
    alerting,
    alerts,
    board,
    charting,
    chat,
    corrections,
    drills,
    flags,
    notices,
    visits,
)

MENU = {"desk": "Desk", "flags": "Flagged fields", "visits": "Visits"}
# Placed after every other app's menu.
SETUP_MENU = {"alerting": "Alerting"}

urlpatterns = [
    path("", board.desk, name="desk"),
    path("figures/", board.figures, name="desk_figures"),
    path("alarm/", alerts.alarm_view, name="alarm"),
    path("session/", alerts.session, name="session"),
    path("faults/silence/", alerts.silence, name="silence_faults"),
    path(
        "alerts/<slug:reference>/acknowledge/",
        alerts.answer_alert,
        {"verb": "acknowledge"},
        name="acknowledge",
    ),
    path("alerts/<slug:reference>/keep/", alerts.answer_alert, {"verb": "keep"}, name="keep_working"),
    path("alerts/<slug:reference>/resolve/", alerts.answer_alert, {"verb": "resolve"}, name="resolve"),
    path("callbacks/", alerts.callbacks, name="callbacks"),
    path("drills/", drills.drills, name="drills"),
    path("notices/", notices.notices, name="notices"),
    path("flags/", flags.queue, name="flags"),
    path("flags/history/", flags.history, name="flag_history"),
    path("flags/<int:pk>/", flags.settle, name="flag"),
    path("visits/", visits.visits, name="visits"),
    path("visits/<uuid:pk>/", visits.visit, name="visit"),
    path("visits/<uuid:pk>/answers/<slug:key>/", corrections.correct, name="correct_answer"),
    path("visits/<uuid:pk>/answers/<slug:key>/release/", corrections.release, name="release_words"),
    path("corrections/<int:pk>/undo/", corrections.undo, name="undo_correction"),
    path("visits/<uuid:pk>/chat/", chat.chat, name="chat"),
    path("visits/<uuid:pk>/chat/since/", chat.since, name="chat_since"),
    path("visits/<uuid:pk>/summary.pdf", charting.summary, name="visit_summary"),
    path("visits/<uuid:pk>/bundle.json", charting.bundle, name="visit_bundle"),
    path("visits/<uuid:pk>/send/", charting.send, name="send_to_chart"),
    path("visits/<uuid:pk>/entered/", charting.entered, name="mark_entered"),
    path("visits/<uuid:pk>/called-in/", charting.called_in, name="mark_called_in"),
    path("visits/<uuid:pk>/left/", charting.left, name="mark_left"),
    path("alerting/", alerting.overview, name="alerting"),
    path("alerting/steps/new/", alerting.edit_step, name="add_step"),
    path("alerting/steps/<int:pk>/", alerting.edit_step, name="edit_step"),
    path("alerting/contacts/new/", alerting.edit_contact, name="add_contact"),
    path("alerting/contacts/<int:pk>/", alerting.edit_contact, name="edit_contact"),
    path("alerting/contacts/<int:pk>/test/", alerting.trial, name="try_contact"),
    path("alerting/mail/", alerting.mail_server, name="mail_server"),
    path("alerting/mail/test/", alerting.trial, name="try_mail"),
    path("alerting/fhir/", alerting.fhir_server, name="fhir_server"),
    path("alerting/logoff/", alerting.logoff, name="logoff_time"),
]
