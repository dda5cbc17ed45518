import contextlib
import functools

import pytest

from tests.deploy.harness import Undercloud


@pytest.fixture(scope="session")
def undercloud():
    """undercloud("wallaby"): that release's Undercloud, which all tests share."""
    with contextlib.ExitStack() as started:
        yield functools.cache(lambda release: started.enter_context(Undercloud(release)))
