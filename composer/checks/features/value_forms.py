"""Values that are not in the form that their reader needs."""

from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.features.form_table import FORMS, LOSSY, form_of
from composer.checks.features.reading import on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

VALUE_FORM = Rule(
    "value-form",
    "error",
    """Heat takes any map, list or text here, but what reads the value needs a certain form: a
    `value` under each of `ExtraSysctlSettings`, a bare name in `SwiftRawDisks`, a path in
    `PublicTLSCAFile`. It is a warning where the deploy goes on, and the setting is lost or fails
    later.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ExtraSysctlSettings:
    -     vm.swappiness: 10
    +     vm.swappiness: {value: 10}
    """,
)


@checks(VALUE_FORM)
def malformed_values(overcloud: Overcloud) -> Iterator[Problem]:
    # A template of the site's own may take anything under such a name.
    forms = {
        name: form
        for name, declarations in overcloud.parameter_names.active.items()
        if (form := form_of(name, declarations[0][0].path))
        and any(at.in_tree for at, _ in declarations)
    }

    def malformed(_: Overcloud, role: Role) -> Iterator[Problem]:
        given = [(role.parameter(name), form) for name, form in forms.items()]
        given += [
            (value, FORMS[key]) for key, value in role.hiera.items() if "::" in key and key in FORMS
        ]
        for value, form in given:
            usual: Severity = "warning" if value.name in LOSSY else "error"
            for problem in () if value.is_default or value.stock else form(value):
                yield problem._replace(severity=problem.severity or usual)

    return on_each_role(overcloud, malformed)
