from django.urls import include, path

from waitroom import views
from waitroom.backups import views as backups
from waitroom.demo.views import enter_demo
from waitroom.monitoring.views import health, metrics

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", health, name="health"),
    path("metrics", metrics, name="metrics"),
    path("demo/<str:role>/", enter_demo, name="enter_demo"),
    path("setup/backups/", backups.overview, name="backups"),
    path("setup/backups/key/", backups.show_key, name="show_recovery_key"),
    path("setup/backups/key/saved/", backups.confirm_key, name="confirm_recovery_key"),
    path("api/v1/", include("waitroom.api")),
    path("", include("clinic.urls")),
    path("", include("intake.urls")),
    path("desk/", include("staffdesk.urls")),
    path("evals/", include("evals.urls")),
    path("compliance/", include("compliance.urls")),
]
