import tracemalloc

import jinja2
import pytest

from composer.base.findings import Position
from composer.templates.sandbox import RenderError, Sandbox

ALLOWANCE = 50_000
DOUBLED = (
    "{% set ns = namespace(a=START) %}{% for _ in range(60) %}{% set ns.a = STEP %}{% endfor %}"
)


def doubled(start, step):
    return DOUBLED.replace("START", start).replace("STEP", step)


SHARED = doubled("[1]", "[ns.a, ns.a]")
RUNAWAYS = {
    "text in loops": "{% for a in range(99999) %}{% for b in range(99999) %}k"
    "{% endfor %}{% endfor %}",
    "silent loops": "{% for a in range(99999) %}{% for b in range(99999) %}"
    "{% endfor %}{% endfor %}",
    "filtered loops": "{% set r = range(999) %}{% for a in r %}{% for b in r if 0 %}"
    "{% endfor %}{% endfor %}",
    "growing list": "{% set a = [1] %}{% for b in a %}{% set _ = a.append(b) %}{% endfor %}",
    "long range": "{{ range(10000000000) }}",
    "repeated text": "{{ 'a' * 10000000000 }}",
    "repeated list": "{% set a = 10000000000 * [1] %}",
    "power": "{{ 9 ** (9 ** 9) }}",
    "squared number": doubled("9", "ns.a * ns.a"),
    "sum": doubled("'a'", "ns.a + ns.a"),
    "concatenation": doubled("'a'", "ns.a ~ ns.a"),
    "extended list": "{% set a = [1] %}{% for _ in range(60) %}{{ a.extend(a) }}{% endfor %}",
    "shared list shown": SHARED + "{{ ns.a }}",
    "shared list in a namespace": SHARED + "{{ ns }}",
    "shared list filtered": SHARED + "{% set b = ns.a|string %}",
    "shared list mapped": SHARED + "{% set b = [ns]|map(attribute='a')|join %}",
    "shared list joined by attribute": SHARED + "{% set b = [ns]|join(attribute='a') %}",
    "shared list compared": SHARED + "{% if ns.a == [] %}{% endif %}",
    "shared tuple hashed": doubled("(1,)", "(ns.a, ns.a)") + "{{ {}[ns.a] }}",
    "captured block": "{% set ns = namespace(a='a') %}{% for _ in range(60) %}"
    "{% set ns.a %}{{ ns.a }}{{ ns.a }}{% endset %}{% endfor %}",
    "macro": "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}"
    "{% endmacro %}{{ m(60) }}",
    "lists added up": "{{ ([[1]] * 600)|sum(start=[])|length }}",
    "own include": "{% include 'a.j2' %}",
    "center": "{{ 'a'|center(10000000000) }}",
    "center by name": "{{ ['a']|map('center', 10000000000)|list }}",
    "center while compiling": "{% autoescape 'a'|center(10000000000) %}{% endautoescape %}",
    "method": "{{ 'a'.ljust(10000000000) }}",
    "indent": "{{ 'a\nb'|indent(10000000000) }}",
    "replace": "{% set a = 'a' * 10000 %}{{ a|replace('a', a) }}",
    "join": "{% set a = 'a' * 10000 %}{{ a.join(a) }}",
    "batch": "{{ [1]|batch(10000000000, 0)|list }}",
    "percent": "{{ '%10000000000d' % 1 }}",
    "percent with a star": "{{ '%*d' % (10000000000, 1) }}",
    "format filter": "{{ '%.10000000000f'|format(1) }}",
    "format method": "{{ '{:10000000000}'.format(1) }}",
    "format with a digit to fill": "{{ '{:0>10000000000}'.format(1) }}",
    "nested format": "{{ '{:{}}'.format(1, 10000000000) }}",
}


def render(text, files=(), allowance=ALLOWANCE, **options):
    return Sandbox("/tree", {"a.j2": text, **dict(files)}.get, **options).render(
        "a.j2", {}, allowance
    )


def failure(text, files=()):
    with pytest.raises(RenderError) as failed:
        render(text, files)
    return failed.value


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_stopped_before_it_takes_memory(name):
    tracemalloc.start()
    try:
        error = failure(RUNAWAYS[name])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert error.runaway
    assert peak < 20_000_000


@pytest.mark.parametrize(
    "text",
    [
        "{% for a in 'abc' if a != 'b' %}{{ loop.index }}/{{ loop.length }}{{ a }}"
        "{% else %}-{% endfor %}",
        "{% for a in [[1, [2]], 3] recursive %}{{ loop(a) if a is iterable else a }}{% endfor %}",
        "{% for k, v in {'a': 1}.items() %}{{ k ~ v }}{{ (k, v) }}{% endfor %}",
        "{% macro m(a, b=2) %}{{ a + b }}{{ caller() }}{% endmacro %}{% call m(1) %}x{% endcall %}",
        "{% block b %}{{ 2 ** 10 // 3 % 7 }}{% endblock %}{{ self.b() }}",
        "{{ '%05d %s' % (4000000000, 'a') }} {{ '{:>4}{}'.format('a', 4000000000) }}",
        "{{ range(5)|map('string')|select('ne', '2')|join(', ')|replace(',', ';')|indent(2) }}",
        "{% set a = [] %}{{ a.append(1) }}{{ a[:1] * 2 }}{{ missing|default('d') }}{{ missing }}",
        "{% filter upper %}a{% endfilter %}{{ 1 < 2 < 3 }}{{ 1.55|round(1) }}\n",
    ],
)
def test_the_result_is_jinjas_own(text):
    assert render(text) == jinja2.Environment().from_string(text).render()


def test_a_file_too_long_to_compile_is_refused():
    assert failure("{{a}}" * 20_000).runaway


def test_filters_and_options_can_be_given():
    text = "{% if 1 %}\n{{ none }}{{ 2|twice }}{% endif %}"
    options = {"filters": {"twice": lambda n: 2 * n}, "finalize": lambda value: value or ""}
    assert render(text, trim_blocks=True, **options) == "4"


def test_python_is_out_of_reach():
    error = failure("\n{{ [].__class__.__mro__ }}")
    assert (error.position, error.runaway) == (Position("/tree/a.j2", 2), False)


def test_a_fault_is_placed_in_the_file_that_has_it():
    error = failure("{% include 'b.yaml' %}", {"b.yaml": "\n\n{{ a.b }}"})
    assert (error.position, error.reason) == (Position("/tree/b.yaml", 3), "'a' is undefined")


def test_includes_are_found_beside_the_first_file_and_then_at_the_root():
    files = {
        "x/a.j2": "{% include 'one' %}{% include 'y/two' %}{% include 'no' ignore missing %}"
        "{% include ['no', 'one'] %}",
        "x/one": "beside ",
        "one": "root ",
        "y/two": "{% include 'one' %}",
        "y/one": "beside the second ",
    }
    assert Sandbox("/tree", files.get).render("x/a.j2", {}) == "beside beside beside "


def test_an_include_cannot_leave_the_tree():
    error = failure("{% include '../secret' %}", {"../secret": "text"})
    assert error.reason == "there is no ../secret"
