"""The evaluator on small templates. tests/evaluation holds it against the real Heat."""

import json
import random
import resource

import pytest
import yaml

from composer.base.unknown import Undecided, undecided, unknown, with_placeholders
from composer.deployment.files import Location
from composer.hot.evaluation import Evaluation
from composer.hot.fast_yaml import FastReader, UnusualYamlError
from composer.hot.tracing import Spot, Tracer
from tests.hot_snippets import CONDITIONS, FUNCTIONS, PARAMETERS, Snippets
from tests.sampling import sampled
from tests.trees import published_tree
from tests.unit.deployments import brief, check, load, said
from tests.unit.process import run

HEAD = "heat_template_version: wallaby\n"
MAPPED = "resource_registry: {OS::TripleO::NodeUserData: a.yaml}"
TOO_MANY_STEPS = "The templates take too many steps to work out."


def value_of(folder, expression, resources="{}", files=None, **properties):
    declared = {name: {"type": "string"} for name in properties}
    text = f"{HEAD}parameters: {json.dumps(declared)}\nresources: {resources}\n"
    files = {"a.yaml": f"{text}outputs: {{out: {{value: {expression}}}}}", **(files or {})}
    evaluation = Evaluation(load(folder, release="wallaby", files=files))
    location = Location(str(folder / "a.yaml"), False)
    value = evaluation.value_at(location, properties, ("outputs", "out", "value"))
    assert evaluation.failures == []
    return value


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("{list_join: [':', [{get_param: P}, '80']]}", "<an IP>:80"),
        ("{list_join: ['', [{a: {get_param: P}}]]}", '{"a": "<an IP>"}'),
        (
            "{str_replace: {template: {list_join: [' ', [IP, {get_param: P}]]}, params: {IP: x}}}",
            "x <an IP>",
        ),
        (
            "{make_url: {scheme: mysql, username: a b, password: {get_param: P}, host: h}}",
            "mysql://a%20b:<an IP>@h",
        ),
        ("{yaql: {expression: $.data + '/24', data: {get_param: P}}}", "<an IP>/24"),
    ],
)
def test_an_unknown_survives(tmp_path, expression, shown):
    assert with_placeholders(value_of(tmp_path, expression, P=unknown("an IP"))) == shown


@pytest.mark.parametrize(
    ("parts", "url"),
    [
        ("scheme: http, path: a", "http:///a"),
        ("scheme: file, path: /a", "file:///a"),
        ("scheme: sqlite, path: ///a", "sqlite:///a"),
        ("path: //a", "//a"),
        ("host: h, path: a, query: {k: v}, fragment: f", "//h/a?k=v#f"),
        ("scheme: http, host: h, path: //a", "http://h//a"),
    ],
)
def test_make_url_joins_as_the_python_of_an_undercloud_does(tmp_path, parts, url):
    assert value_of(tmp_path, f"{{make_url: {{{parts}}}}}") == url


@pytest.mark.parametrize(
    "expression",
    [
        "{if: [{equals: [{get_param: P}, '']}, {get_param: Missing}, 1]}",
        "{map_merge: [{a: 1}, {get_param: [P, deep]}]}",
        "{yaql: {expression: 'isList($.data.a)', data: {a: {get_param: P}}}}",
    ],
)
def test_what_follows_from_an_undecided_value_is_undecided(tmp_path, expression):
    assert isinstance(value_of(tmp_path, expression, P=undecided("P")), Undecided)


def test_a_group_skips_removed_indexes_and_converts_properties(tmp_path):
    inner = HEAD + "parameters: {N: {type: number}, L: {type: comma_delimited_list}}\n"
    inner += "outputs: {both: {value: [{get_param: N}, {get_param: L}]}}"
    member = "{type: b.yaml, properties: {N: '%index%', L: ['a,b', c]}}"
    properties = f"{{count: 2, removal_policies: [{{resource_list: [1]}}], resource_def: {member}}}"
    group = f"{{g: {{type: OS::Heat::ResourceGroup, properties: {properties}}}}}"
    value = value_of(tmp_path, "{get_attr: [g, attributes, both]}", group, {"b.yaml": inner})
    assert value == {"0": [0, ["a", "b", "c"]], "2": [2, ["a", "b", "c"]]}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_template_means_the_same_however_it_is_saved(tmp_path, encoding, ending):
    text = f"---\n{HEAD}outputs:\n  out:\n    value: |\n      é\n      b\n\n"
    (tmp_path / "a.yaml").write_bytes(text.replace("\n", ending).encode(encoding))
    evaluation = Evaluation(load(tmp_path, release="wallaby"))
    location = Location(str(tmp_path / "a.yaml"), False)
    # The client strips a template's text, and with it the last line break.
    assert evaluation.value_at(location, {}, ("outputs", "out", "value")) == "é\nb"


def holding(**values):
    resources = {
        k: {"type": "OS::Heat::Value", "properties": {"value": v}} for k, v in values.items()
    }
    return json.dumps({"heat_template_version": "rocky", "resources": resources})


def of(name):
    return {"get_attr": [name, "value"]}


@pytest.mark.parametrize(
    ("template", "words"),
    [
        (
            holding(a={"list_join": [",", [1]]}),
            "An item of list_join must be text, but is a number. Correct it, or what it is given.",
        ),
        (
            holding(a={"yaql": {"expression": "int($.data)", "data": "hunter2"}}),
            "The yaql expression fails on its data with a ValueError. "
            "Correct it, or what it is given.",
        ),
        (
            holding(a="x", b={"str_replace": {"template": of("a"), "params": {}}}),
            "The template of str_replace must be text, but is empty. Heat first tries it with null "
            "for each get_attr. Make it take null, with coalesce() in yaql, or move it to an "
            "output.",
        ),
        (
            holding(a=of("b"), b=of("a")),
            "The resource a depends on itself, through b. "
            "Remove a depends_on, get_attr or get_resource.",
        ),
        (
            holding(a=1, b={"get_attr": ["a", "values"]}),
            "a has no attribute values. Did you mean value?",
        ),
        (
            holding(a={"map_merge": [{}]}).replace("rocky", "2015-10-15"),
            "This template's version has no map_merge, so this is plain data. "
            "Set heat_template_version to 2016-04-08 or later.",
        ),
    ],
)
def test_one_fault_is_one_error(tmp_path, template, words):
    findings = check(tmp_path, MAPPED, files={"a.yaml": template})
    assert (said(findings), findings[0].severity) == ([words], "error")


def test_a_failure_names_the_setting_behind_it(tmp_path):
    template = """
    heat_template_version: rocky
    parameters: {Range: {type: string}}
    resources:
      a:
        type: OS::Heat::Value
        properties: {value: {str_split: [/, {get_param: Range}, 1]}}
    """
    site = f"{MAPPED}\nparameter_defaults: {{Range: 192.0.2.0}}"
    findings = check(tmp_path, site, files={"a.yaml": template})
    assert brief(findings) == [("template-value", "error", "a.yaml:6:26")]
    assert said(findings) == [
        "str_split is asked for part 1, but the text has only 1. It comes from Range (1.yaml:2). "
        "Correct Range."
    ]


def test_a_file_that_is_kept_out_of_git_is_unknown_text(tmp_path):
    files = {"a.yaml": holding(a={"get_file": "key.pem"})}
    assert check(tmp_path, MAPPED, files=files, absent={str(tmp_path / "key.pem"): "secrets"}) == []


def doubling(start, double):
    return holding(v0=start, **{f"v{n + 1}": double(of(f"v{n}")) for n in range(60)})


def yaql(expression):
    return holding(a={"yaql": {"expression": expression}})


def group(count, member):
    return {
        "type": "OS::Heat::ResourceGroup",
        "properties": {"count": count, "resource_def": member},
    }


RUNAWAYS = {
    "text": doubling("x", lambda last: {"list_join": ["", [last, last]]}),
    "list": doubling(["x"], lambda last: {"list_concat": [last, last]}),
    "shared": doubling("x", lambda last: [last, last]),
    "replacing": holding(
        a={"str_replace": {"template": "x" * 99_999, "params": {"x": "y" * 99_999}}}
    ),
    "repeat": holding(
        a={"repeat": {"template": "x", "for_each": dict.fromkeys("abcdefgh", ["1"] * 99)}}
    ),
    "groups": json.dumps(
        {
            "heat_template_version": "rocky",
            "resources": {"a": group(999, group(999, {"type": "OS::Heat::None"}))},
        }
    ),
    "members": json.dumps(
        {
            "heat_template_version": "rocky",
            "resources": {
                "a": group(
                    9000, {"type": "OS::Heat::None", "properties": {"a": ["%index%"] * 9999}}
                )
            },
        }
    ),
    "chain": holding(**{f"v{n}": of(f"v{n + 1}") for n in range(3000)}, v3000=1),
    "recursion": yaql("def(f, f($)) -> f(1)"),
    "brackets": yaql("(" * 9999 + "1" + ")" * 9999),
    "growth": yaql("('a' * 99999).replace('a', 'b' * 99999)"),
}


@pytest.mark.stress
@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_template_is_refused_within_1_gb(tmp_path, name):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    (tmp_path / "a.yaml").write_text(RUNAWAYS[name])
    (tmp_path / "site.yaml").write_text(MAPPED)
    arguments = ("check", "--release", "train", "-e", "site.yaml", "--format", "json")
    ran = run(*arguments, cwd=tmp_path, preexec_fn=limit)
    assert (ran.returncode, ran.stderr) == (1, "")
    assert [finding["rule"] for finding in json.loads(ran.stdout)["findings"]] == [
        "evaluation-limit"
    ]


@pytest.mark.stress
@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("range(9999).select(range(9999).sum()).sum()", TOO_MANY_STEPS),
        ("('a' * 99).matches('(a*)*b')", "A regular expression takes more than 9,000 steps."),
        ("regex('(a*)*b').split('a' * 99)", "A regular expression takes more than 9,000 steps."),
        ("range(99).select(range(9999).len())", TOO_MANY_STEPS),
        ("range(99).join(range(99), false, 1).len()", TOO_MANY_STEPS),
        ("pow(9, pow(9, 12))", "A number grows past 10,000 bits here."),
        ("shiftBitsLeft(1, 99999999999)", "A number grows past 10,000 bits here."),
        ("round(1, -99999999999)", "A number grows past 10,000 bits here."),
        ("range(40).aggregate($1 * $1, 3)", "A number grows past 10,000 bits here."),
        ("[1] * 99999999", "A value grows past 20 MB here."),
        ("99999999 * [1]", "A value grows past 20 MB here."),
        ("'{0:9999999999}'.format(1)", "A value grows past 20 MB here."),
        ("('a' * 9999).replace({a => 'b' * 9999})", "A value grows past 20 MB here."),
        ("regex('a').replace('a' * 999, 'b' * 99999)", "A value grows past 20 MB here."),
        ("[['a' * 9999] * 999] * 999", "A value grows past 20 MB here."),
    ],
)
def test_yaql_that_never_ends_is_stopped(tmp_path, monkeypatch, expression, message):
    monkeypatch.setattr("composer.hot.budget.FIRST_STEPS", 40_000)
    monkeypatch.setattr("composer.base.patterns.MOST_STEPS", 9_000)
    (finding,) = check(tmp_path, MAPPED, files={"a.yaml": yaql(expression)})
    assert (finding.rule, finding.message) == ("evaluation-limit", message)


NUMBERS = [str(number) for number in range(40)]
PAIRS = {"repeat": {"for_each": {"A": NUMBERS, "B": NUMBERS}, "template": [["A"], ["B"]]}}
NESTED_SEARCH = "let(d => $.data) -> $d.select($d.where($ = '%d').len()).max()"
# Each takes a number, so that no two are alike.
COSTLY = {
    "the library": lambda n: {"yaql": {"expression": f"range(20).select($ * {n}).sum()"}},
    "the shortcut": lambda n: {"yaql": {"expression": NESTED_SEARCH % n, "data": NUMBERS}},
    "repeat": lambda n: {"repeat": {"for_each": {"A": NUMBERS, "B": NUMBERS}, "template": n}},
    "str_replace": lambda n: {
        "str_replace": {"template": "a" * 20_000, "params": dict.fromkeys(NUMBERS, n)}
    },
}


@pytest.mark.parametrize("kind", COSTLY)
def test_expressions_share_one_budget(tmp_path, monkeypatch, kind):
    def messages(count):
        values = {f"v{n}": COSTLY[kind](n) for n in range(count)}
        files = {"a.yaml": holding(**values)}
        return [finding.message for finding in check(tmp_path, MAPPED, files=files)]

    monkeypatch.setattr("composer.hot.budget.FIRST_STEPS", 40_000)
    assert (messages(2), messages(60)) == ([], [TOO_MANY_STEPS])


@pytest.mark.parametrize(
    "parameters",
    [
        {f"P{n}": {"type": "string", "default": ""} for n in range(300)},
        {"P": {"type": "string", "constraints": [{"allowed_pattern": "(a*)*b|.*"}]}},
    ],
    ids=["size", "pattern"],
)
def test_each_member_of_a_group_pays_for_its_template(tmp_path, monkeypatch, parameters):
    def messages(count):
        member = {"type": "b.yaml", "properties": {next(iter(parameters)): "aaaaaa%index%"}}
        files = {
            "a.yaml": f"{HEAD}resources: {json.dumps({'a': group(count, member)})}",
            "b.yaml": f"{HEAD}parameters: {json.dumps(parameters)}",
        }
        found = check(tmp_path, MAPPED, files=files, release="wallaby")
        return [finding.message for finding in found if finding.rule == "evaluation-limit"]

    monkeypatch.setattr("composer.hot.budget.FIRST_STEPS", 40_000)
    assert (messages(2), messages(90)) == ([], [TOO_MANY_STEPS])


def test_items_that_look_alike_are_not_each_held_against_each(tmp_path, monkeypatch):
    monkeypatch.setattr("composer.hot.budget.FIRST_STEPS", 200_000)
    pairs = [[[a], [b]] for a in NUMBERS for b in NUMBERS]
    assert value_of(tmp_path, json.dumps({"list_concat_unique": [PAIRS, PAIRS]})) == pairs
    assert value_of(tmp_path, json.dumps({"filter": [pairs[1:], PAIRS]})) == pairs[:1]


def test_repeats_are_what_python_calls_equal(tmp_path):
    items = "[[[1]], [[2]], [[2.0]], [[true]], [{a: 1, b: 2}], [{b: 1, a: 2}], [{a: 2, b: 1}]]"
    kept = value_of(tmp_path, f"{{list_concat_unique: [{items}]}}")
    assert json.dumps(kept) == '[[[1]], [[2]], [{"a": 1, "b": 2}], [{"b": 1, "a": 2}]]'


def test_a_failure_is_traced_through_a_function_that_failed_too(tmp_path):
    broken = {"map_replace": [{"a": 1}, ["keys"]]}
    files = {"a.yaml": holding(a={"map_merge": [1, {"get_attr": ["b", "value", "a"]}]}, b=broken)}
    assert [finding.rule for finding in check(tmp_path, MAPPED, files=files)] == [
        "template-value"
    ] * 2


def test_a_pattern_that_never_decides_is_stopped(tmp_path):
    word = "{type: string, constraints: [{allowed_pattern: '(a*)*b'}]}"
    files = {"a.yaml": f"heat_template_version: rocky\nparameters: {{Word: {word}}}"}
    site = f"{MAPPED}\nparameter_defaults: {{Word: {'a' * 50}}}"
    (finding,) = check(tmp_path, site, files=files)
    assert "must be text that matches (a*)*b within 500,000 steps" in finding.message


@pytest.mark.parametrize("written", ["default", "setting", "number"])
def test_patterns_share_one_allowance(tmp_path, monkeypatch, written):
    monkeypatch.setattr("composer.base.patterns.MOST_STEPS", 2_000)
    monkeypatch.setattr("composer.deployment.values.MOST_PATTERN_STEPS", 3_000)
    value = int("1" * 40) if written == "number" else "1" * 40
    constraints = {f"Word{n}": [{"allowed_pattern": f"(1*)*{written}{n}"}] for n in range(9)}
    declared = {
        name: {"type": "string", "default": value, "constraints": each}
        for name, each in constraints.items()
    }
    files = {"a.yaml": f"heat_template_version: rocky\nparameters: {json.dumps(declared)}"}
    given = {} if written == "default" else dict.fromkeys(declared, value)
    found = check(tmp_path, f"{MAPPED}\nparameter_defaults: {given}", files=files)
    assert [(each.key, each.severity) for each in found[:3]] == [
        (key, "error") for key in (*(list(given)[:2] or ["default"] * 2), "Word2")
    ]
    assert [(each.rule, each.message) for each in found[2:]] == [
        (
            "input-limit",
            "The templates' patterns take more than 3,000 steps, "
            "so Word2 and later values were not tested.",
        )
    ]


@pytest.mark.parametrize("roles", [["Controller"], ["Controller", "Compute"]])
def test_a_stock_service_that_is_listed_over_and_over_is_stopped(tmp_path, monkeypatch, roles):
    monkeypatch.setattr("composer.hot.budget.MOST_REPEATS", 3)
    copies = 3 + 4 // len(roles)
    lists = {f"{role}Services": ["OS::TripleO::Services::Timezone"] * copies for role in roles}
    site, tree = f"parameter_defaults: {lists}", published_tree("queens")
    found = check(tmp_path, site, release="queens", templates=tree, only="evaluation-limit")
    assert said(found) == [
        "The lists of services repeat stock templates more than 3 times: one has "
        f"puppet/services/time/timezone.yaml {copies} times. List each service once in a role."
    ]


def garbled(value, chance, snippets):
    """With one part, anywhere, put out of shape."""
    if not isinstance(value, (dict, list)) or not value or chance.random() < 0.15:
        return chance.choice(
            [snippets.of_kind("any", 1), snippets.call(chance.choice(FUNCTIONS)), of("a"), of("g")]
        )
    place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy = value.copy()
    copy[place] = garbled(value[place], chance, snippets)
    return copy


@pytest.mark.stress
def test_no_garbled_template_crashes_the_evaluator(tmp_path):
    wish = {"network": "ctlplane", "fixed_ip": "192.0.2.9", "subnet": "s"}
    resources = {
        "a": {
            "type": "OS::Heat::Value",
            "condition": "on",
            "properties": {"value": 1, "type": "number"},
        },
        "g": group(2, {"type": "OS::Heat::Value", "properties": {"value": "%index%"}}),
        "c": {
            "type": "OS::Heat::ResourceChain",
            "depends_on": ["a"],
            "properties": {"resources": ["OS::Heat::None"]},
        },
        "n": {"type": "OS::Neutron::Net", "properties": {"name": "n", "value_specs": {}}},
        "u": {"type": "OS::Neutron::Subnet", "properties": {"cidr": "192.0.2.0/24"}},
        "p": {
            "type": "OS::Neutron::Port",
            "properties": {
                "network": "ctlplane",
                "dns_name": "a",
                "fixed_ips": [{"ip_address": "::1"}],
            },
        },
        "s": {
            "type": "OS::Nova::Server",
            "deletion_policy": "retain",
            "properties": {"networks": [wish]},
        },
    }
    asked = [
        ["g", "resource.0.value"],
        ["g", "attributes", "value"],
        ["c", "refs", 0],
        ["p"],
        ["s", "name"],
    ]
    outputs = {"o": {"value": [{"get_attr": x} for x in asked] + [{"get_resource": "a"}]}}
    limited = {
        "type": "number",
        "default": 1,
        "constraints": [{"range": {"min": 0}}, {"allowed_values": [1]}],
    }
    whole = {"parameters": {**PARAMETERS, "Limited": limited}, "conditions": CONDITIONS}
    whole |= {"resources": resources, "outputs": outputs}
    evaluation, outcomes = Evaluation(load(tmp_path, release="wallaby")), set()
    for seed in sampled(range(20_000), 800):
        chance, path, before = (
            random.Random(seed),
            tmp_path / f"{seed}.yaml",
            len(evaluation.recorded),
        )
        section = chance.choice([*whole, "resources", "resources", "outputs"])
        data = {**whole, section: garbled(whole[section], chance, Snippets(seed))}
        path.write_text(json.dumps({"heat_template_version": "wallaby", **data}))
        stack = evaluation.create(Location(str(path), False), {})
        for name in stack.template.outputs if stack else ():
            evaluation.output(stack, name)
        for failure in evaluation.failures[before:]:
            Tracer().parameters_behind(Spot(failure.stack, failure.node, failure.path))
        outcomes.add(stack and len(evaluation.recorded) > before)
    assert outcomes == {None, True, False}


@pytest.mark.parametrize(
    "text",
    [
        "a: [yes, 'yes', 0644, 1:30, 1.10, ~, '', 2020-01-01x, 0x1f]\n1: {true: a, null: b}",
        "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\nc: {<<: [{x: 0}, *a]}\nd: |\n  text\n",
        "  a: {get_attr:[b, c]}",
    ],
)
def test_the_fast_reader_reads_what_the_client_sends(text):
    assert FastReader().read(text.encode()) == json.loads(json.dumps(yaml.safe_load(text)))


@pytest.mark.parametrize(
    "text", ["a: !!str 1", "? [a]\n: b", "a: *none", "a: 1\n---\nb: 2", "[" * 200]
)
def test_the_fast_reader_leaves_the_rest_to_the_full_one(text):
    with pytest.raises(UnusualYamlError):
        FastReader().read(text.encode())
