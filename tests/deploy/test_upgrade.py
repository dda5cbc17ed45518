"""A 16.2 site and its conversion, each through its release's real client, Heat and Ansible."""

import composer
from tests.train_site import write_site


def as_text(value):
    """To os-net-config, 20 and "20" are alike."""
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    return list(map(as_text, value)) if isinstance(value, list) else str(value)


def test_a_converted_site_is_created_with_the_same_nodes(undercloud, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_site(tmp_path)
    before = undercloud("train").run_script(tmp_path, "deploy.sh")
    assert before.refusal is None, before.log
    result = composer.upgrade(
        script="deploy.sh", release="16.2", to="17.1", output="new", path_map={"/home/stack": "."}
    )
    assert [finding for finding in result.findings if finding.severity != "note"] == []
    after = undercloud("wallaby").run_script(tmp_path, "new/deploy.sh")
    assert after.refusal is None, after.log

    assert sorted(after.layouts) == sorted(before.layouts) == ["annex-a", "annex-c", "ctl"]
    for host, layout in after.layouts.items():
        assert (layout.error, list(layout.warnings)) == (None, [])
        assert as_text(layout.config) == as_text(before.layouts[host].config)
    for network, address in {"ctlplane": "192.168.24.9", "external": "10.9.0.9"}.items():
        assert after.outputs["VipMap"][network] == before.outputs["VipMap"][network] == address
    assert "sshd" in after.outputs["EnabledServices"]["Edge"]
