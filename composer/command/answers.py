"""The file of `--answers-file`, as the flags that it stands for."""

from composer.base.document import Document
from composer.base.files import ReadingRule
from composer.base.findings import Finding
from composer.base.nested import as_map
from composer.base.wording import nearest
from composer.command.flags import Option
from composer.command.gaps import Word

INVALID_ANSWERS = ReadingRule(
    "invalid-answers",
    "error",
    """An answers file is a map with `templates`, a path, and `environments`, a list of paths. From
    Wallaby on it may also have `roles` and `networks`. The client ignores any other key, and with
    it the files that the key names.""",
    """
      $ compose-env check --release train --answers-file answers.yaml
      # answers.yaml
      templates: /usr/share/openstack-tripleo-heat-templates
    - enviroments: [site.yaml]
    + environments: [site.yaml]
      # site.yaml
      parameter_defaults: {TimeZone: UTC}
    """,
)

_FLAGS = {
    "templates": "--templates",
    "environments": "--environment-file",
    "roles": "--roles-file",
    "networks": "--networks-file",
}


def answered(document: Document, has_templates: bool) -> tuple[list[Option], list[Finding]]:
    """`has_templates` is whether the command itself says where they are."""
    answers = as_map(document.data)
    options: list[Option] = []
    faults = []
    if "templates" not in answers and not has_templates:
        message = "The answers file lacks templates, and so does the command."
        faults.append(INVALID_ANSWERS.finding(document.locate(()), "templates", message, "Add it."))
    for key, value in answers.items():
        position, many = document.locate([key]), key == "environments"
        paths = value if many else [value]
        if key not in _FLAGS:
            if meant := nearest(str(key), _FLAGS):
                message = f"The client ignores {key} in an answers file."
                fix = f"Write {meant}."
                faults.append(INVALID_ANSWERS.finding(position, str(key), message, fix))
        elif not isinstance(paths, list) or not all(isinstance(path, str) for path in paths):
            message = f"{key} must be {'a list of paths' if many else 'a path'}."
            faults.append(INVALID_ANSWERS.finding(position, key, message, "Correct it."))
        else:
            options += (
                Option(_FLAGS[key], position, Word(path, document.locate([key, index])))
                for index, path in enumerate(paths)
            )
    return options, faults
