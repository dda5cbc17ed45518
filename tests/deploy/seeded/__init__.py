"""Seeded deploy commands, sound and faulty. Nothing here knows the rules, or the right verdict.

A command is a sound site with one change drawn for its seed, beside up to two harmless habits.
"""

import random

from tests.deploy.harness import RELEASES
from tests.deploy.seeded import environments, flags, provisioning
from tests.deploy.seeded.site import Site

CHANGES = {
    release: [
        change
        for module in (flags, environments, provisioning)
        for change, releases in module.CHANGES
        if release in releases
    ]
    for release in RELEASES
}


def draw(release, seed):
    """Consecutive seeds take each kind of change in turn."""
    chance = random.Random(f"{release} {seed}")
    site = Site(release, chance, stock_roles=seed % 36 == 35)
    for habit in chance.sample(flags.HABITS, chance.randint(0, 2)):
        habit(site)
    kind_of(release, seed)(site)
    return site


def kind_of(release, seed):
    return CHANGES[release][seed % len(CHANGES[release])]
