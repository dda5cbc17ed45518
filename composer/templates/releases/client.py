"""What the client does between the command line and Heat, by release."""

from __future__ import annotations

from typing import Literal, NamedTuple

from composer.templates.releases.columns import Columns


class ClientFacts(NamedTuple):
    # Who merges the -e files: the client (deeply) or Heat (by strategy).
    merged_by: Literal["client", "heat"]


CLIENT = Columns(
    ClientFacts(merged_by="client"),
    wallaby={"merged_by": "heat"},
)
