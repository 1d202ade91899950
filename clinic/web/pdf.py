"""Renders HTML as a tagged PDF. A child process does it, because in a thread it would stall every socket."""

import re
import subprocess
import sys

from clinic.exceptions import Refused
from clinic.web.bidi import in_reading_order

# WeasyPrint's warning, when it draws an empty box.
NO_GLYPH = re.compile(r"notdef glyph.*\(U\+([0-9A-F]+)\)")
NOTICE = (
    '<p style="border: 2pt solid; padding: 0.4em; font-weight: '
    'bold">This server has no font for some characters, '
    "so each is shown by its number, such as [U+6797]. "
    "Read them in Waitroom, and ask an admin to install the Noto fonts.</p>"
)


def render_pdf(html: str) -> bytes:
    html = in_reading_order(html, for_print=True)
    pdf, missing = render(html)
    if not missing:
        return pdf
    html = html.translate({code: f"[U+{code:04X}]" for code in missing})
    return render(html.replace("<body>", f"<body>{NOTICE}", 1))[0]


def render(html: str) -> tuple[bytes, set[int]]:
    """Also returns the characters that no font has."""
    # With only data: URLs allowed, nothing in a page can make it read a file or call a server.
    options = ["--pdf-variant", "pdf/ua-1", "--allowed-protocols", "data", "--encoding", "utf-8"]
    command = [sys.executable, "-m", "weasyprint", *options, "-", "-"]
    result = subprocess.run(command, input=html.encode(), capture_output=True)
    log = result.stderr.decode(errors="replace")
    if result.returncode:
        cause = log.strip().rpartition("\n")[2]
        raise Refused(f"The PDF could not be made. WeasyPrint needs Pango installed, and it said: {cause}")
    return result.stdout, {int(code, 16) for code in NO_GLYPH.findall(log)}
