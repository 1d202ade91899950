"""What the site is made of, and how it keeps people out."""

from pathlib import Path

from csp.constants import NONE, SELF

ROOT_URLCONF = "waitroom.urls"
# The most that any address takes outside of files. clinic/web/body_limits.py holds each to its own limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "auditlog",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "clinic",
    "intake",
    "staffdesk",
    "evals",
    "compliance",
    "waitroom",
]
MIDDLEWARE = [
    "waitroom.monitoring.middleware.monitor",
    "waitroom.demo.middleware.take_pages",
    "django.middleware.security.SecurityMiddleware",
    "clinic.web.csp.ContentPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "clinic.auth.logoff.log_off_when_idle",
    "clinic.middleware.AuditMiddleware",
    "clinic.middleware.ClinicMiddleware",
    "staffdesk.auth.keep_alarm_cookie",
    "waitroom.demo.middleware.show_progress",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "clinic.web.bidi.keep_reading_order",
    "clinic.web.submissions.submit_once",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout keeps the templates here. A wheel carries them inside the package, where APP_DIRS looks.
        "DIRS": [Path(__file__).resolve().parents[2] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["clinic.templatetags.builtins"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "waitroom.context_processors.page_context",
            ],
        },
    }
]
FORM_RENDERER = "clinic.web.pages.FormRenderer"

AUTH_USER_MODEL = "clinic.Person"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "name", "email"], "max_similarity": 0.8},
    },
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
# How long a quiet session's row is kept. Idle logoff ends the session itself much sooner.
SESSION_COOKIE_AGE = 24 * 3600
# A message can name a patient, so it must not wait in a cookie.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# Otherwise a request header's text would be copied into the audit log.
AUDITLOG_CID_HEADER = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "media-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["clinic.api.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["clinic.api.HasRole"],
    "DEFAULT_PAGINATION_CLASS": "clinic.api.Pages",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "waitroom.api.explain_refusals",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Waitroom API",
    "VERSION": "1",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`. `waitroom token USERNAME` prints a token.",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [
        "clinic.api.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "ENUM_NAME_OVERRIDES": {
        "EscalationStatus": "intake.models.Escalation.Status",
        "RunStatus": "evals.models.Run.Status",
    },
}

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
FORMAT_MODULE_PATH = "waitroom.formats"

STATIC_URL = "/static/"
# Files are served from the installed packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
