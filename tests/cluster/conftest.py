import functools

import pytest

from tests.cluster.kubespray import Checkout
from tests.cluster.namespaces import Lab


@pytest.fixture(scope="session")
def kubespray(tmp_path_factory):
    """kubespray("v2.31.0") is that checkout, with its own Ansible."""
    return functools.cache(lambda tag: Checkout(tag, tmp_path_factory.mktemp("kubespray")))


@pytest.fixture
def lab(tmp_path):
    with Lab(tmp_path) as made:
        yield made
