"""No command prints a secret or puts it in a spec, wherever it stands."""

import json

import pytest

from tests.planted_site import DEPLOYMENT, Site
from tests.trees import published_tree
from tests.unit.adopting import SECRET, in_own_folder, run, save  # noqa: F401

NESTED = [
    {"a": [{"b": {"db_password": SECRET}}]},
    {"url": f"rabbit://guest:{SECRET}@mq:5672/"},
    {"url": f"https://{SECRET}@git.example.org/a.git"},
    {"url": f"https://me:a/{SECRET}@example.org/"},
    {"url": f"https://example.org/a?access_key={SECRET}"},
    {"proxy": f"me:{SECRET}@proxy:3128"},
    {"command": f"mysql --password {SECRET}"},
    {"ldap::bindpw": SECRET},
    {"variables": [{"name": "DB_PASSWORD", "value": SECRET}]},
    {"mirrors": {f"https://me:{SECRET}@example.org/": "main"}},
]


def said_by_every_command(key):
    deployment = "--release train -e site.yaml -e later.yaml"
    save("later.yaml", "parameter_defaults: {ExtraConfig: {other: 1}}")
    lines = [
        f"explain {key} {deployment} --format json",
        "diff later.yaml site.yaml --release train --format json",
        f"import {deployment}",
        "diff later.yaml site.yaml --release train --format markdown",
    ]
    return [run(line).output for line in lines]


@pytest.mark.parametrize("value", NESTED, ids=lambda value: json.dumps(value)[:30])
def test_inside_a_map(value):
    save("site.yaml", f"parameter_defaults: {json.dumps({'ExtraConfig': value})}")
    explained, differing, imported, page = said_by_every_command("ExtraConfig")
    assert SECRET not in explained + differing + imported + page
    assert "<hidden>" in explained
    assert "<hidden>" in differing
    assert "site.yaml: holds secrets" in imported
    assert "<hidden>" in page


def test_in_the_address_of_a_template():
    address = f"https://me:{SECRET}@example.org/a.yaml"
    save("site.yaml", f"resource_registry:\n  OS::TripleO::NodeUserData: {address}")
    said = said_by_every_command("OS::TripleO::NodeUserData")
    assert SECRET not in "".join(said)
    assert "<hidden>" in said[0]


def test_settings_that_only_sound_secret_are_imported():
    save(
        "site.yaml",
        """
        parameter_defaults:
          ComputeParameters: {NovaVcpuPinSet: 2-7}
          NovaApiPolicies: {reset: {key: 'os_compute_api:reset', value: 'rule:admin'}}
        """,
    )
    result = run("import --release train -e site.yaml")
    assert "environments:" not in result.stdout
    assert "NovaVcpuPinSet: 2-7" in result.stdout


def test_secrets_that_no_list_of_words_would_find():
    save(
        "hiera.yaml",
        """
        parameter_defaults:
          DeployArtifactURLs: ['https://192.0.2.1/v1/AUTH_x/a.tgz?temp_url_sig=FAKE40xx']
          ExtraConfig:
            snmp::snmpd_config: ['createUser ro SHA FAKE06xx AES FAKE07xx', 'rocommunity FAKE08xx']
            sssd::ldap_default_authtok: FAKE01xx
            my::json: '{"key": "FAKE37xx", "bindpw": "FAKE38xx", "passphrase": "FAKE39xx"}'
        """,
    )
    save("empty.yaml", "")
    keys = ("ExtraConfig", "DeployArtifactURLs", "my::json", "snmp::snmpd_config")
    for tree in ("--release train", f"--templates {published_tree('train')}"):
        lines = [f"{words} -e hiera.yaml" for words in ("import", *(f"explain {x}" for x in keys))]
        for line in (*lines, "diff empty.yaml hiera.yaml"):
            result = run(f"{line} {tree}")
            assert result.exit_code == int(line.startswith("diff")), result.output
            assert "FAKE" not in result.output


@pytest.mark.parametrize("seed", range(0, 12, 2))
def test_planted_secrets_beside_slips(tmp_path, seed):
    site = Site(tmp_path, seed, slips=True)
    results = [
        site.run("explain", "ExtraConfig", *DEPLOYMENT, "--format", "json"),
        site.run("diff", "site/plain.yaml", "site.sh", "--release", "train", "--format", "json"),
        site.run("import", *DEPLOYMENT, "-o", "imported.yaml"),
    ]
    assert all(result.output for result in results)
