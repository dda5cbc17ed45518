"""Rules on the resource registry."""

from composer.checks.mappings import refused
from composer.checks.rule import Rule

RULES = [
    Rule(
        "refused-mapping",
        "error",
        "The client stops at some mappings. In Victoria and Wallaby: Heat NIC layouts, unless "
        "NetworkConfigWithAnsible is false. From Wallaby on: RedisVipPort, OVNDBsVipPort and the "
        "ports that --baremetal-deployment maps itself. In Zed: Neutron's types.",
        refused.refused_mappings,
    )
]
