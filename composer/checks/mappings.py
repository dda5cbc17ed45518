from composer.checks.rule import Rule

RULES: list[Rule] = []
