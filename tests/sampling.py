"""The costly gates run a sample of their cases, or all of them under COMPOSE_ENV_FULL=1."""

import os


def sampled(cases, sample):
    """`sample` is some of the cases, or how many to take at even steps."""
    cases = list(cases)
    if os.environ.get("COMPOSE_ENV_FULL") == "1":
        return cases
    if isinstance(sample, int):
        return [cases[step * len(cases) // sample] for step in range(sample)]
    assert all(case in cases for case in sample), "the sample has a case that the whole lacks"
    return list(sample)
