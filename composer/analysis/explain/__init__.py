"""Where a parameter's value or a type's mapping comes from, and what acts on it."""

from composer.analysis.concealing import Concealer
from composer.analysis.explain.context import suggestion
from composer.analysis.explain.hiera import as_hiera, hiera_keys, is_hiera_key
from composer.analysis.explain.model import Explanation
from composer.analysis.explain.parameter import as_entry, as_parameter
from composer.analysis.explain.resource_type import as_type
from composer.analysis.reading import evaluation_gap
from composer.overcloud.overcloud import Overcloud


class UnknownKeyError(LookupError):
    """Its arguments are the message and the fix."""


def explanations(overcloud: Overcloud, key: str, *, show_secrets: bool) -> list[Explanation]:
    """One for each meaning of `key`. Raises UnknownKeyError if it has none."""
    deployment, concealer = overcloud.deployment, Concealer([overcloud], show_secrets=show_secrets)
    found = [*as_parameter(overcloud, key, concealer), *as_type(deployment, key, concealer)]
    if found:
        return found
    gap = evaluation_gap(overcloud)
    found = [] if gap else [*as_hiera(overcloud, key, concealer, show_secrets=show_secrets)]
    found = found or [*as_entry(overcloud, key, concealer)]
    holder, _, inner = key.partition(".")
    if not found and inner and deployment.setting(holder):
        # As `diff` names a part of a map.
        return explanations(overcloud, inner, show_secrets=show_secrets)
    if found:
        return found
    if gap and is_hiera_key(key):
        message = f"No ExtraConfig sets {key}. What the templates compute is not known, {gap}."
        fix = (
            "Give a tree with --templates." if not deployment.catalog.has_text else "Correct that."
        )
    else:
        name = key or "An empty name"
        message = (
            f"{name} is no parameter, service or hiera key of this deployment or its templates."
        )
        keys = () if gap else filter(concealer.screen.is_plain_key, hiera_keys(overcloud))
        fix = suggestion(deployment, key, keys) or "Give its name as the templates write it."
    raise UnknownKeyError(message, fix)
