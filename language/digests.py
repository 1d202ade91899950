"""A digest of named files, for the fingerprints that signatures are bound to."""

import ast
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path


def digest_of_files(root: Path, names: Iterable[str]) -> str:
    """A file that has moved is an error. Python's comments, docstrings and layout do not count."""
    digest = sha256()
    for name in names:
        content = (root / name).read_bytes()
        digest.update(
            sha256(str(_outline(ast.parse(content))).encode() if name.endswith(".py") else content).digest()
        )
    return digest.hexdigest()


def _outline(node: object) -> object:
    """A syntax tree as plain data. `ast.dump` and `ast.unparse` both differ between releases of Python."""
    if isinstance(node, list):
        return [_outline(item) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return ascii(node)
    # Later releases add fields, which are empty in code that does not use them.
    fields = {name: _outline(value) for name, value in ast.iter_fields(node) if value not in (None, [])}
    return [type(node).__name__, sorted(fields.items())]


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
