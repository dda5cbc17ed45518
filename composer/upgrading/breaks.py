"""All that a comparison of the two releases' templates shows."""

from composer.upgrading.hiera import hiera_breaks
from composer.upgrading.move import Break, Move
from composer.upgrading.services import service_breaks
from composer.upgrading.settings import mapping_breaks, merge_breaks, parameter_breaks
from composer.upgrading.stock_files import file_breaks

_FAMILIES = (
    file_breaks,
    service_breaks,
    parameter_breaks,
    hiera_breaks,
    mapping_breaks,
    merge_breaks,
)


def breaks(move: Move) -> list[Break]:
    return [each for family in _FAMILIES for each in family(move)]
