import pytest

from tests.unit.deployments import brief, check, said, stock

FIRST = "parameter_defaults:\n  ExtraConfig: {a::x: 1, a::y: 1}\n"
SECOND = "parameter_defaults:\n  ExtraConfig: {a::y: 2}\n"
# The templates declare no merge strategy for this map.
OWN_FIRST, OWN_SECOND = (text.replace("ExtraConfig", "ServerMetadata") for text in (FIRST, SECOND))


def strategy(name, value):
    return f"parameter_merge_strategies:\n  {name}: {value}\n"


def test_a_later_map_wipes_an_earlier_one_only_where_heat_merges(tmp_path):
    findings = check(tmp_path, OWN_FIRST, OWN_SECOND, release="wallaby")
    assert brief(findings) == [("wiped-map", "error", "2.yaml:2:3")]
    assert said(findings) == [
        "This replaces ServerMetadata from 1.yaml:2, which loses a::x. Keep all of it in one "
        "file, or add parameter_merge_strategies: {ServerMetadata: merge} to 1.yaml:2."
    ]
    assert check(tmp_path, OWN_FIRST, OWN_SECOND, release="victoria") == []
    assert check(tmp_path, FIRST, SECOND, release="wallaby") == []


@pytest.mark.parametrize(
    "files",
    [
        (OWN_FIRST + strategy("ServerMetadata", "merge"), OWN_SECOND),
        (OWN_FIRST, OWN_SECOND + strategy("ServerMetadata", "overwrite")),
        (OWN_FIRST, OWN_SECOND, OWN_FIRST),
        (OWN_SECOND, OWN_FIRST),
    ],
)
def test_nothing_is_lost_or_it_is_meant(tmp_path, files):
    assert check(tmp_path, *files, release="wallaby") == []


def test_a_shallow_merge_wipes_inner_maps(tmp_path):
    files = [f"parameter_defaults:\n  ExtraConfig: {{a::x: {{{key}: 1}}}}" for key in "pq"]
    (finding,) = check(tmp_path, *files, release="zed")
    assert (finding.severity, finding.message) == (
        "warning",
        "This replaces ExtraConfig from 1.yaml:2, which loses a::x.p.",
    )


def test_a_later_stock_file_resets_a_value_and_a_mapping(tmp_path):
    own = """
    resource_registry:
      OS::TripleO::Services::BarbicanApi: OS::Heat::None
    parameter_defaults:
      NovaWorkers: 8
      HeatWorkers: '1'
    """
    later = [
        stock("environments/low-memory-usage.yaml"),
        stock("environments/services/barbican.yaml"),
    ]
    findings = check(tmp_path, own, *later, only="reset-by-stock-file")
    assert [finding.position.line for finding in findings] == [2, 4]
    assert findings[1].message.endswith(" comes later and resets NovaWorkers.")
    assert findings[1].fix == "Pass this file after environments/low-memory-usage.yaml."
    assert check(tmp_path, *later, own, only="reset-by-stock-file") == []


def test_a_stock_file_replaces_a_list_of_services(tmp_path):
    file = stock("ci/environments/scenario007-multinode-containers.yaml")
    findings = check(tmp_path, file, only="reset-by-stock-file")
    assert [(finding.key, finding.severity) for finding in findings] == [
        ("ControllerServices", "note")
    ]


@pytest.mark.parametrize(
    ("release", "empty", "kept"),
    [("train", "{}", True), ("train", "", True), ("wallaby", "{}", False), ("wallaby", "", True)],
)
def test_an_empty_value_may_not_clear(tmp_path, release, empty, kept):
    later = f"parameter_defaults:\n  ServerMetadata: {empty}"
    findings = check(tmp_path, OWN_FIRST, later, release=release)
    assert brief(findings) == [("ignored-reset" if kept else "wiped-map", "warning", "2.yaml:2:3")]


@pytest.mark.parametrize(
    ("release", "files", "place"),
    [
        ("wallaby", (OWN_FIRST, OWN_SECOND + strategy("ServerMetadata", "merge")), "2.yaml:4:3"),
        ("zed", (FIRST + strategy("ExtraConfig", "deep_merge"),), "1.yaml:4:3"),
        (
            "zed",
            ("parameter_defaults:\n  MaxPoll: 9\n" + strategy("MaxPoll", "merge"),),
            "1.yaml:2:3",
        ),
        ("train", (FIRST, "parameter_defaults:\n  ExtraConfig: {a::x: {b: 1}}"), "2.yaml:2:3"),
    ],
)
def test_failed_merges(tmp_path, release, files, place):
    assert brief(check(tmp_path, *files, release=release)) == [("failed-merge", "error", place)]


def test_strategies_that_do_nothing(tmp_path):
    servers = "parameter_defaults:\n  NtpServer: [a]\n"

    def found(release, *files):
        findings = check(tmp_path, *files, release=release, only="ignored-strategy")
        return [(finding.severity, finding.message) for finding in findings]

    assert found("train", servers + strategy("NtpServer", "merge"), servers) == [
        ("warning", "Train ignores merge strategies: it merges maps and replaces all else.")
    ]
    assert found("zed", servers + strategy("NtpServer", "merge"), servers) == []
    assert found("zed", strategy("NtpServer", "merge"), servers, servers) == [
        ("warning", "Heat ignores this strategy, since this file does not set NtpServer.")
    ]
    for unknown in ("deepmerge", "true", "[merge]"):
        assert found("zed", servers + strategy("NtpServer", unknown)) == [
            ("error", "Heat does not know this merge strategy, and overwrites NtpServer.")
        ]
    assert found("zed", servers + strategy("NtpServr", "merge")) == [
        ("error", "No template declares NtpServr.")
    ]
