"""The folder that holds one clinic's database, key and logs."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from dotenv import load_dotenv
from platformdirs import user_data_path


def data_folder(*, demo: bool = False) -> Path:
    default = user_data_path("waitroom") / ("demo" if demo else "site")
    return Path(os.environ.get("WAITROOM_DATA") or default).expanduser().resolve()


def read_settings_file(folder: Path) -> None:
    """So that every command finds the same services. A variable that is already set wins."""
    # django-environ's reader skips `NAME = value`, and logs the line, which can hold a password.
    load_dotenv(folder / "settings.env", encoding="utf-8-sig", interpolate=False)


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linking a finished file into place means that processes starting together agree on one key.
        with NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
