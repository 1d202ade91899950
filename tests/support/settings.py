import atexit
import os
import shutil
import tempfile

# A developer's own site must never be the one that is tested.
for name in [name for name in os.environ if name.startswith("WAITROOM_") and name != "WAITROOM_MODELS"]:
    del os.environ[name]
os.environ["DATABASE_URL"] = os.environ["REDIS_URL"] = ""
os.environ["WAITROOM_DATA"] = tempfile.mkdtemp(prefix="waitroom-tests-")
os.environ["WAITROOM_THIS_MACHINE_ONLY"] = "True"
os.environ["no_proxy"] = ",".join(filter(None, ["127.0.0.1", os.environ.get("no_proxy")]))
# Playwright keeps an event loop running in the thread where tests also use the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
atexit.register(shutil.rmtree, os.environ["WAITROOM_DATA"], ignore_errors=True)

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    # The server is started, and its port filled in, when the first test needs it.
    os.environ["DATABASE_URL"] = "postgres://waitroom@127.0.0.1/postgres"

from waitroom.settings import *  # noqa: E402, F403
from waitroom.settings import DATA_FOLDER, DATABASES  # noqa: E402

# A site that a test starts has only the services that the test gives it.
del os.environ["DATABASE_URL"], os.environ["REDIS_URL"], os.environ["WAITROOM_THIS_MACHINE_ONLY"]
if not ON_POSTGRESQL:
    # A file, not memory, so that the server's threads and their locks are the real ones.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
