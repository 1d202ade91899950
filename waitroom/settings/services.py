"""Where the site keeps things, and the services that it runs on."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from waitroom.processes.data_folder import data_folder, read_settings_file, secret_key

env = environ.Env()

# True only under `serve --demo`: it turns on one-click entry.
DEMO = env.bool("WAITROOM_DEMO", default=False)
DATA_FOLDER = data_folder(demo=DEMO)
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
read_settings_file(DATA_FOLDER)
LOG_FILE = DATA_FOLDER / "waitroom.log"
ADDRESS_FILE = DATA_FOLDER / "address"
SQLITE_FILE = DATA_FOLDER / "waitroom.sqlite3"
MEDIA_ROOT = DATA_FOLDER / "uploads"
BACKUP_FOLDER = Path(env.str("WAITROOM_BACKUPS", default="") or DATA_FOLDER / "backups").expanduser()
SECRET_KEY = secret_key(DATA_FOLDER)


def _url(name: str, example: str, *schemes: str) -> str:
    url = env.str(name, default="").strip()
    try:
        usable = (parts := urlsplit(url)).scheme in schemes and parts.port != 0
    except ValueError:
        usable = False
    if url and not usable:
        # The value is not repeated, because it may hold a password.
        raise ImproperlyConfigured(f"{name} must look like {example}, with any password percent-encoded.")
    return url


DATABASE_URL = _url("DATABASE_URL", "postgres://USER:PASSWORD@HOST:5432/NAME", "postgres", "postgresql")
REDIS_URL = _url("REDIS_URL", "redis://:PASSWORD@HOST:6379/0", "redis", "rediss")
# Whether more than one web process may serve the clinic.
SHARED_SERVICES = bool(DATABASE_URL and REDIS_URL)

_database: dict[str, Any]
if DATABASE_URL:
    _database = env.db_url_config(DATABASE_URL, engine="clinic.database.postgresql")
    # A server that has vanished must fail a turn in seconds. The system's own limits are many minutes.
    _patience = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5}
    _database["OPTIONS"] = _patience | _database.get("OPTIONS", {})
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": SQLITE_FILE,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once under contention instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {"default": {"BACKEND": "clinic.realtime.layer.InProcessLayer"}}
BROKER_DATABASE = f"sqlite:///{DATA_FOLDER / 'broker.sqlite3'}"
CELERY_BROKER_URL = REDIS_URL or f"sqla+{BROKER_DATABASE}"
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "clinic.realtime.redis_layer.RedisLayer",
        "CONFIG": {"url": REDIS_URL},
    }
    # Work is in rows and beat asks again, so a sender gives up quickly while a worker never does.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
    CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1}
if REDIS_URL.startswith("rediss:") and "ssl_cert_reqs" not in REDIS_URL:
    # Otherwise kombu checks no certificate. It drops its other TLS settings when the URL has any.
    _tls = "ssl_cert_reqs=required&ssl_check_hostname=true"
    CELERY_BROKER_URL = f"{REDIS_URL}{'&' if '?' in REDIS_URL else '?'}{_tls}"

HEARTBEAT_URL = _url("WAITROOM_HEARTBEAT_URL", "https://hc-ping.com/UUID", "https", "http")
METRICS_TOKEN = env.str("WAITROOM_METRICS_TOKEN", default="")
_json_console = env.bool("WAITROOM_JSON_CONSOLE", default=False)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "waitroom.monitoring.logs.AsJson"},
        "plain": {"()": "waitroom.monitoring.logs.AsText"},
    },
    "filters": {
        # Django would log each 4xx, and each "still starting".
        "crashes": {"()": "django.utils.log.CallbackFilter", "callback": lambda record: record.exc_info},
        "console": {"()": "waitroom.monitoring.logs.DropRepeats"},
        "file": {"()": "waitroom.monitoring.logs.DropRepeats"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "level": "INFO" if _json_console else "ERROR",
            "formatter": "json" if _json_console else "plain",
            "filters": ["console"],
        },
        "file": {
            "class": "logging.handlers.WatchedFileHandler",
            "filename": LOG_FILE,
            "formatter": "json",
            "filters": ["file"],
        },
    },
    "root": {"handlers": ["console", "file"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["crashes"]},
        "waitroom": {"level": "INFO"},
    },
}
