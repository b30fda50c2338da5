"""Find the functions that a value in a notebook was computed with, from the cells that were run.

Only plain assignments and definitions are followed. After a loop or a branch, the trail ends.
"""

import ast
import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from IPython import get_ipython


def origins_of(value: Any) -> Iterator[tuple[str, str]]:
    """The module and the name of each function or class behind a variable that holds this very value."""
    shell = get_ipython()
    if shell is None or shell.history_manager is None:
        return
    statements: list[ast.stmt] = []
    for cell in shell.history_manager.input_hist_parsed:
        with suppress(SyntaxError, ValueError):
            statements += ast.parse(cell).body
    holders = {name for name, held in shell.user_ns.items() if held is value}
    for path in _sources(holders, statements):
        if (found := _function_at(path, shell.user_ns)) is not None:
            yield found


def _sources(paths: set[str], statements: Sequence[ast.stmt]) -> list[str]:
    """Replace each dotted name by those that its latest assignment reads, back to names that no cell assigns."""
    for statement in reversed(statements):
        bound = {statement.name} if isinstance(statement, ast.FunctionDef) else _assigned(statement)
        if replaced := {path for path in paths if path.partition(".")[0] in bound}:
            paths = paths - replaced | _read(statement)
    return sorted(paths)


def _assigned(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def _read(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, ast.Assign | ast.AnnAssign | ast.FunctionDef):
        return set()
    tree = statement if isinstance(statement, ast.FunctionDef) else statement.value or statement
    local = _assigned(tree) | {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    paths = {ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute)}
    return {path for path in paths if path.partition(".")[0] not in local}


def _function_at(path: str, namespace: Mapping[str, Any]) -> tuple[str, str] | None:
    first, *attributes = path.split(".")
    found = namespace.get(first)
    for attribute in attributes:
        found = vars(found).get(attribute) if inspect.ismodule(found) else None
    return (found.__module__, found.__name__) if inspect.isfunction(found) or inspect.isclass(found) else None
