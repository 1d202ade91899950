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
        digest.update(sha256(_code_of(content) if name.endswith(".py") else content).digest())
    return digest.hexdigest()


def _code_of(source: bytes) -> bytes:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(
            node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
        ) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree).encode()
