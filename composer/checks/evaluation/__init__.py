"""Rules on Heat templates, most of which rest on evaluating them."""

from composer.overcloud.evaluated_templates import evaluates_stock, own_templates
from composer.overcloud.overcloud import Overcloud


def applies(overcloud: Overcloud) -> bool:
    if own_templates(overcloud) or evaluates_stock(overcloud):
        return True
    policies = (overcloud.parameter(f"{role.name}RemovalPolicies") for role in overcloud.roles)
    templates = overcloud.deployment.stack.templates.values()
    return any(each.value for each in policies) or any(each.odd_outputs for each in templates)
