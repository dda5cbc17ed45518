import sysconfig
from pathlib import Path

from composer.overcloud.nics.stock import JINJA_LAYOUTS

ROLE = Path(sysconfig.get_path("data"), "share/ansible/roles/tripleo_network_config")


def test_the_stock_layouts_are_those_of_tripleo_ansible():
    found = [str(path.relative_to(ROLE)) for path in ROLE.glob("templates/**/*.j2")]
    assert sorted(found) == sorted(JINJA_LAYOUTS)
