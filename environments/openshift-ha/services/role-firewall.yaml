heat_template_version: queens

description: >
  Opens ports on one role, beside whatever ExtraFirewallRules and ExtraConfig open.

parameters:
  RoleFirewallRules:
    type: json
    default: {}
    description: For each role name, the ports that the role opens, as rules by name.

  # TripleO passes these to every service.
  ServiceData: {type: json, default: {}}
  ServiceNetMap: {type: json, default: {}}
  EndpointMap: {type: json, default: {}}
  DefaultPasswords: {type: json, default: {}}
  RoleName: {type: string, default: ''}
  RoleParameters: {type: json, default: {}}

resources:
  Firewall:
    type: firewall-rules.yaml
    properties:
      ServiceName: role_firewall
      ServiceRules:
        yaql:
          expression: coalesce($.data.rules.get($.data.role), {})
          data:
            rules: {get_param: RoleFirewallRules}
            role: {get_param: RoleName}
      ServiceData: {get_param: ServiceData}

outputs:
  role_data:
    description: Role data of the role_firewall service.
    value: {get_attr: [Firewall, role_data]}
