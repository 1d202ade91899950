from django.urls import path

from intake.views import red_flags, schedule, scripts, staff_entry, tablet, translations

MENU = {"schedule": "Schedule", "try_phrase": "Red flags", "versions": "Scripts"}

urlpatterns = [
    path("tablet/", tablet.tablet, name="tablet"),
    path("tablet/names/<slug:kind>.json", tablet.names, name="names"),
    path("tablet/labels.json", tablet.labels, name="tablet_labels"),
    path("schedule/", schedule.day, name="schedule"),
    path("schedule/import/", schedule.upload, name="upload_schedule"),
    path("schedule/import/preview/", schedule.preview, name="preview_schedule"),
    path("schedule/imports/<int:pk>/undo/", schedule.undo, name="undo_import"),
    path("schedule/<int:pk>/remove/", schedule.remove, {"removed": True}, name="remove_appointment"),
    path("schedule/<int:pk>/put-back/", schedule.remove, {"removed": False}, name="restore_appointment"),
    path("schedule/match/<uuid:pk>/", schedule.match, name="pick_appointment"),
    path("schedule/check-in/", staff_entry.enter, name="enter_visit"),
    path("scripts/", scripts.versions, name="versions"),
    path("scripts/new/", scripts.new_draft, name="new_draft"),
    path("scripts/<int:number>/", scripts.version, name="version"),
    path("scripts/<int:number>/copy/", scripts.new_draft, name="copy_version"),
    path("scripts/<int:number>/edit/", scripts.edit_draft, name="edit_draft"),
    path("scripts/<int:number>/languages/", translations.languages, name="languages"),
    path("scripts/<int:number>/languages/<str:code>/", translations.translate, name="translate"),
    path("scripts/<int:number>/languages/<str:code>/file/", translations.download, name="export_language"),
    path("scripts/<int:number>/languages/<str:code>/remove/", translations.remove, name="remove_language"),
    path("scripts/<int:number>/preview/", tablet.preview, name="preview"),
    path("scripts/<int:number>/submit/", scripts.submit, name="submit_version"),
    path("red-flags/", red_flags.try_phrase, name="try_phrase"),
    path("red-flags/triggers/", red_flags.edit_triggers, name="edit_triggers"),
    path("red-flags/missed/<uuid:visit_id>/", red_flags.add_case, name="missed_emergency"),
    path("red-flags/false/<uuid:visit_id>/<str:reference>/", red_flags.add_case, name="false_alarm"),
    path("red-flags/cases/<int:pk>/retire/", red_flags.retire_case, name="retire_case"),
]
