"""Words what an import has skipped, and makes the placeholder for it. `symex/src/control/recovery.rs` calls this."""

from typing import Any

from _prim import note

from .loading import chain
from .placeholders import skipped_value

_details: dict[str, None] = {}
"""What has been said of the placeholders. When one of those is the obstacle, its cause is the cause."""


def skip(file: str, line: int, obstacle: str, is_blocked: bool, may_import: bool) -> tuple[Any, str]:
    module = chain[-1]
    place = f"line {line} of {file.rpartition('/')[2]}"
    detail = obstacle if obstacle in _details else f"{obstacle}, on which {place} depends as it is imported"
    if detail not in _details and (module.origin == "user" or not module.has_skipped):
        module.has_skipped = True
        note("assumption", f"importing '{module.name}' succeeds, though {place} is not analysed: {obstacle}")
    elif module.origin == "user" and not module.has_skipped:
        module.has_skipped = True
        note("assumption", f"importing '{module.name}' succeeds, though {place} is not analysed")
    if may_import:
        note("assumption", f"what '{module.name}' skips does not import or replace a module to any effect")
    _details[detail] = None
    return skipped_value(detail, is_blocked), detail
