from django.urls import path

from staffdesk.views import alerts, board, chat, drills, flags, handover, notices, setup, visits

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
    path("visits/<uuid:pk>/answers/<slug:key>/", visits.correct, name="correct_answer"),
    path("visits/<uuid:pk>/answers/<slug:key>/release/", visits.release, name="release_words"),
    path("corrections/<int:pk>/undo/", visits.undo, name="undo_correction"),
    path("visits/<uuid:pk>/chat/", chat.chat, name="chat"),
    path("visits/<uuid:pk>/chat/since/", chat.since, name="chat_since"),
    path("visits/<uuid:pk>/summary.pdf", handover.summary, name="visit_summary"),
    path("visits/<uuid:pk>/bundle.json", handover.bundle, name="visit_bundle"),
    path("visits/<uuid:pk>/send/", handover.send, name="send_to_chart"),
    path("visits/<uuid:pk>/entered/", handover.entered, name="mark_entered"),
    path("visits/<uuid:pk>/called-in/", handover.called_in, name="mark_called_in"),
    path("visits/<uuid:pk>/left/", handover.left, name="mark_left"),
    path("visits/<uuid:pk>/still-waiting/", handover.still_waiting, name="still_waiting"),
    path("visits/<uuid:pk>/not-entered/", handover.not_entered, name="unmark_entered"),
    path("alerting/", setup.overview, name="alerting"),
    path("alerting/steps/new/", setup.edit_step, name="add_step"),
    path("alerting/steps/<int:pk>/", setup.edit_step, name="edit_step"),
    path("alerting/contacts/new/", setup.edit_contact, name="add_contact"),
    path("alerting/contacts/<int:pk>/", setup.edit_contact, name="edit_contact"),
    path("alerting/contacts/<int:pk>/test/", setup.trial, name="try_contact"),
    path("alerting/mail/", setup.mail_server, name="mail_server"),
    path("alerting/mail/test/", setup.trial, name="try_mail"),
    path("alerting/fhir/", setup.fhir_server, name="fhir_server"),
    path("alerting/logoff/", setup.logoff, name="logoff_time"),
]
