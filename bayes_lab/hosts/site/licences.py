"""The notices of all that a site redistributes."""

import json
import sys
import sysconfig
from pathlib import Path

from bayes_lab.hosts.site.errors import BuildError
from bayes_lab.hosts.site.fetching import members
from bayes_lab.hosts.site.pins import FONT, PINS, PYODIDE, PYTHON

_PYODIDE = """{pin} is under the Mozilla Public License 2.0, at https://mozilla.org/MPL/2.0/.
Its source, and that of the libraries compiled into it, is at {homepage}.
It holds Python {python}, whose standard library is here in part as bytecode. Python's licence follows.
"""


def licences(maths_font: bytes) -> bytes:
    """``maths_font`` is the notice of the one that comes with the stage."""
    homepage = json.loads(members(PYODIDE, "package.json")["package.json"])["homepage"]
    notices = {
        str(PYODIDE): _PYODIDE.format(pin=PYODIDE, homepage=homepage, python=PYTHON).encode(),
        "Python": _python_licence(),
        "STIX Two Math": maths_font,
        str(FONT): members(FONT, "LICENSE.md")["LICENSE.md"],
    }
    for pin in (pin for pin in PINS if pin.platform):
        found = members(pin, "*.dist-info/licenses/*", "*.dist-info/LICENSE*")
        # A wheel with no such file names its licence and its authors in its metadata.
        notices[str(pin)] = b"\n\n".join((found or members(pin, "*.dist-info/METADATA")).values())
    rule = "=" * 79
    return b"\n\n".join(f"{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in notices.items())


def _python_licence() -> bytes:
    """Pyodide's package has no copy, so this Python's is taken."""
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*"):
            return path.read_bytes()
    raise BuildError(
        f"This Python has no LICENSE.txt in {sysconfig.get_path('stdlib')}, and the site needs it."
    )
