heat_template_version: queens

description: >
  Makes a role's hosts the members of Kubernetes' etcd. When no host has this
  service, etcd runs on the masters.

parameters:
  KubernetesEtcdFirewallRules:
    type: json
    default: {}
    description: The ports that etcd members open, as rules by name.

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
      ServiceName: kubernetes_etcd
      ServiceRules: {get_param: KubernetesEtcdFirewallRules}
      ServiceData: {get_param: ServiceData}

outputs:
  role_data:
    description: Role data of the kubernetes_etcd service.
    value: {get_attr: [Firewall, role_data]}
