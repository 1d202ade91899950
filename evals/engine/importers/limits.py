"""How much input is accepted. docs/reference/call-files.md states the same figures."""

MB = 1024 * 1024

FILE_BYTES = 2048 * MB
JSON_ITEM_CHARS = 64 * MB
JSON_DEPTH = 100
TRANSCRIPT_CHARS = 16 * MB
TRANSCRIPT_LINES = 200_000
TURNS_PER_CALL = 5_000
CHARS_PER_CALL = 500_000
# Rows of a table or a log that are held while their calls may go on.
WAITING_ROWS = 50_000
ID_CHARS = 200
ERRORS_IN_A_ROW = 1_000

ZIP_MEMBERS = 100_000
ZIP_BYTES = 2048 * MB
# Small logs can be repetitive enough to shrink this far, so the ratio applies only past ZIP_RATIO_FROM.
ZIP_RATIO = 200
ZIP_RATIO_FROM = 64 * MB

RECORDING_HOURS = 3
SHORTEST_RECORDING_SECONDS = 1
