import functools

import pytest

from tests.cluster.kubespray import Checkout
from tests.cluster.namespaces import Lab


@pytest.fixture(scope="session")
def kubespray():
    """kubespray("v2.31.0") is that checkout, with its own Ansible."""
    return functools.cache(Checkout)


@pytest.fixture
def lab(tmp_path):
    with Lab(tmp_path) as made:
        yield made
