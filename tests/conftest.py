import gc
import os

import pytest


def pytest_configure(config):
    # Hypothesis asks the collector who holds its generator, and the holder is frozen below.
    message = "It looks like `register_random` was passed"
    config.addinivalue_line("filterwarnings", f"ignore:{message}::hypothesis.internal.entropy")


def pytest_collection_finish():
    """Walking every test and module again in search of cycles took two fifths of a run."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    """CI has all that the tests need, so a skip there hides something."""
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped in CI: {report.longrepr}"
    return report
