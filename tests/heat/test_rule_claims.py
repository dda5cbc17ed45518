"""What the rules on services, roles and endpoints call an error, real Heat refuses."""

import pytest

from tests.heat import harness
from tests.unit.deployments import Named, check, write


def test_an_unmapped_service_on_a_role_with_no_nodes(rendered, tmp_path):
    text = "parameter_defaults: {CephStorageServices: [OS::TripleO::Services::Billing]}"
    path = write(tmp_path, "site.yaml", text)
    assert [finding.rule for finding in check(tmp_path, Named(path))] == ["unmapped-service"]
    assert "Billing" in harness.validate(rendered("train"), [path]).message


def test_an_empty_group_of_deprecated_parameters(rendered, tmp_path):
    text = "- {name: Web, CountDefault: 1, uses_deprecated_params: true, ServicesDefault: []}"
    path = write(tmp_path, "web.yaml", text)
    findings = check(tmp_path, roles=Named(path))
    assert [finding.rule for finding in findings] == ["no-deprecated-parameters"]
    assert "parameter group" in harness.validate(rendered("train", roles_file=path)).message


def test_an_endpoint_map_that_lacks_entries(rendered, tmp_path):
    text = """
        parameter_defaults:
          ControllerServices: [OS::TripleO::Services::Kernel]
          ComputeCount: 0
          EndpointMap: {KeystonePublic: {protocol: https, port: '13000', host: IP_ADDRESS}}
    """
    path = write(tmp_path, "site.yaml", text)
    assert [f.severity for f in check(tmp_path, Named(path), only="endpoint-map")] == ["error"]
    with pytest.raises(harness.RefusedError, match="Invalid URL port"):
        harness.create_stack(rendered("train"), [path])
