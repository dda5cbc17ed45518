"""Rules that apply while a deploy command, a script, comments and a baseline are read."""

from __future__ import annotations

from composer.checks.rule import Rule

RULES = [
    Rule(
        "unknown-flag",
        "error",
        "The client stops at a flag that it does not have. A near miss of a real flag is an error. "
        "Any other is a warning, since a vendor's client may add it.",
    ),
    Rule(
        "invalid-argument",
        "error",
        "The client refuses a word that no flag takes, a flag without its value, an ambiguous "
        "abbreviation, and a command with neither --templates nor --answers-file.",
    ),
    Rule(
        "invalid-answers",
        "error",
        "An answers file is a map with templates, a path, and environments, a list of paths. "
        "The client ignores a misspelt key, and with it the files that the key names.",
    ),
    Rule(
        "ignored-environment",
        "warning",
        "With --environment-directory the client reads only *.yaml, and says nothing when the "
        "directory does not exist or is written as a dot.",
    ),
    Rule(
        "broken-continuation",
        "error",
        "A comment, an empty line, or a backslash that is missing, doubled or followed by a space "
        "ends the deploy command early, and the flags below it are lost. They are checked as if "
        "they had been passed.",
    ),
    Rule(
        "unknown-argument",
        "warning",
        "Scripts are never run, so an argument that comes from the caller, from a program or from "
        "a file that is not here cannot be known. The rest of the deployment is still checked.",
    ),
    Rule(
        "invalid-script",
        "error",
        "The script is not text, or runs no deploy command. Shell code that cannot be parsed is a "
        "warning, and what can be read of the script is still checked.",
    ),
    Rule(
        "invalid-suppression",
        "warning",
        "A comment that starts with compose-env: must name known rules and give a reason, or it "
        "suppresses nothing.",
    ),
    Rule(
        "unused-suppression",
        "warning",
        "A comment suppresses a finding that no longer occurs, and would hide a new one. An unused "
        "entry of a baseline is a note.",
    ),
]
