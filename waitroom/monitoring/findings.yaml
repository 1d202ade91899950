# Each is a level, what was found, and how to fix it.
folder: [ok, "The data folder is {folder}, with {free:,.1f} GB free."]
folder_open:
  - problem
  - "Other users of this machine can open {folder}, which holds patients' data and the site's key."
  - "Run `chmod 700 {folder}`."
disk_low: [warning, "Only {free:,.1f} GB is free for {folder}.", "Make room before it fills."]
disk_full:
  - problem
  - "The disk that holds {folder} is full, or nearly."
  - "Make room. The site carries on by itself once there is some."

database: [ok, "{name} answers, and its tables are up to date."]
database_down:
  - problem
  - "The database cannot be used: {cause}."
  - "Start PostgreSQL, and check the host, name, user and password in DATABASE_URL."
database_unreadable:
  - problem
  - "The database cannot be used: {cause}."
  - "Check that this user owns the data folder. If the file is damaged, restore a backup into a new folder."
database_behind:
  - problem
  - "The database has {count} migrations to go."
  - "Start or restart `waitroom serve`, which applies them."
database_ahead:
  - problem
  - "The database is from a later release: it has had {migration}."
  - "Install that release, or restore a backup made before the upgrade."
database_forgetful:
  - problem
  - "PostgreSQL has {setting} off, so a crash could lose an alert that a patient saw confirmed."
  - "Run `ALTER SYSTEM SET {setting} = on`, and reload PostgreSQL."
sqlite_left_behind:
  - warning
  - "The site uses PostgreSQL, but {file} is still there, and retention does not reach it."
  - "If the clinic is still in it, move it with `waitroom backup` and `restore`. Then delete it."
clocks_differ:
  - problem
  - "This machine's clock and the database's differ by {seconds:.0f} seconds, which moves alerts' deadlines."
  - "Turn on time synchronisation on both, with `timedatectl set-ntp true`."

redis: [ok, "Redis answers."]
redis_down:
  - problem
  - "Redis cannot be reached: {cause}. Alerts still reach the desk, but the workers are idle."
  - "Start Redis, and check REDIS_URL."

screen: [ok, "The message screen loads."]
screen_missing:
  - problem
  - "The language model is not in {folder}, so tablets send patients to the desk."
  - "Let `waitroom serve` reach huggingface.co once, or set WAITROOM_MODELS to a folder filled elsewhere."
screen_broken: [problem, "The message screen cannot be loaded, so tablets send patients to the desk.", "{cause}"]
pdf: [ok, "PDFs can be made."]
no_fonts:
  - warning
  - "Names in some scripts cannot be printed in PDFs."
  - "On Debian or Ubuntu, run `apt install fonts-noto-core fonts-noto-cjk`."
pdf_broken:
  - problem
  - "{cause}"
  - "On Debian or Ubuntu, run `apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core`."

https: [ok, "People reach the site at {url}."]
no_url:
  - warning
  - "WAITROOM_URL is not set, so only this machine can use the site, unless `serve` was given --cert."
  - "Put WAITROOM_URL, and any WAITROOM_CERT and WAITROOM_KEY, in {file}. See docs/operating.md."
plain_http:
  - problem
  - "{url} is not encrypted, so anyone on the network can read patients' answers."
  - "Give the site or its proxy a certificate, and make WAITROOM_URL begin with https://."
url_unreachable:
  - warning
  - "From this machine, {url} gives: {cause}."
  - "Check the name in DNS, the proxy and the certificate's chain. Ignore this if only tablets can reach that name."
proxy_untrusted:
  - problem
  - "{url} redirects to itself: the site does not know that the proxy was reached by HTTPS."
  - "Have the proxy send X-Forwarded-Proto, and put its address in WAITROOM_PROXIES."
certificate: [ok, "The certificate lasts until {until:%Y-%m-%d}."]
certificate_bad: [problem, "{cause}", "Check WAITROOM_CERT and WAITROOM_KEY."]
certificate_ending: [warning, "The certificate ends on {until:%Y-%m-%d}.", "Replace its files. No restart is needed."]
certificate_ended:
  - problem
  - "The certificate ended on {until:%Y-%m-%d}, so tablets refuse it."
  - "Replace its files. No restart is needed."
certificate_misnamed:
  - problem
  - "The certificate is for {names}, and not for {host}."
  - "Get one for that name, or change WAITROOM_URL."

site: [ok, "The site answers at {address}."]
site_stopped: [problem, "The site is not running.", "Start it with `waitroom serve`."]
site_starting: [warning, "The site is still starting.", "Try again in a minute."]
site_failing: [problem, "The site is running, but these have failed: {parts}.", "See the other findings, and {log}."]
processes: [ok, "The web server, the workers and the scheduler are running."]
process_stopped: [problem, "{text}", "Look in {log} for why. `waitroom serve` and `waitroom work` start them."]

no_clinic:
  - problem
  - "There is no clinic here yet."
  - "Run `waitroom serve` and open the link that it prints, or set WAITROOM_DATA to the clinic's folder."
serving: [ok, "Tablets are serving script version {number}."]
not_launched:
  - warning
  - "No script is launched, so tablets send patients to the desk."
  - "Submit a script, and take it through the launch gate."
paused:
  - warning
  - "The assistant is paused, so tablets send patients to the desk."
  - "The compliance dashboard says why, and who can resume it."
no_tablets: [warning, "No tablet is paired.", "An admin can add one under Set-up."]
no_heartbeat_url:
  - warning
  - "If this machine loses power or its network, nobody is told."
  - "Set WAITROOM_HEARTBEAT_URL to a check at a service such as Healthchecks."
pages_nobody:
  - warning
  - "An emergency that the desk misses at {location} may page nobody: no page is known to get through."
  - "An admin can add a mail server or a contact at /desk/alerting/, and then send a test."
alarm_fault: [problem, "{text}", "It clears by itself once it is fixed."]
wrong_key:
  - problem
  - "The secret_key in the data folder is not the one that this database was used with, so no page can be sent."
  - "Every process needs the same data folder. Put back the clinic's own secret_key."
ledger: [ok, "The ledger verifies."]
ledger_broken: [problem, "The ledger does not verify. {cause}", "Tell compliance, and keep the database as it is."]
ledger_unguarded:
  - problem
  - "The database no longer refuses changes to the ledger: its trigger {name} is gone."
  - "Tell compliance. A backup restored into an empty database gets its triggers back."
backup: [ok, "The last backup was made {hours:.0f} hours ago."]
backup_old: [warning, "The last backup was made {days:.0f} days ago.", "Look at Backups, as an admin, and at the log."]
no_backup: [warning, "No backup has been made here.", "The first is made five minutes after the site starts."]
recovery_key_unsaved:
  - warning
  - "No admin has saved the recovery key, so the backups would be lost with this machine."
  - "Sign in as an admin, and open Backups."
