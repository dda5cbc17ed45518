heat_template_version: queens

description: >
  Makes a role's hosts Kubernetes workers. The master service runs Kubespray on them.

parameters:
  KubernetesWorkerFirewallRules:
    type: json
    default: {}
    description: The ports that workers open, as rules by name.

  # TripleO passes these to every service.
  ServiceData: {type: json, default: {}}
  ServiceNetMap: {type: json, default: {}}
  EndpointMap: {type: json, default: {}}
  DefaultPasswords: {type: json, default: {}}
  RoleName: {type: string, default: ''}
  RoleParameters: {type: json, default: {}}

resources:
  Node:
    type: kubernetes-node.yaml
    properties:
      ServiceName: kubernetes_worker
      ServiceRules: {get_param: KubernetesWorkerFirewallRules}
      ServiceData: {get_param: ServiceData}

outputs:
  role_data:
    description: Role data of the kubernetes_worker service.
    value: {get_attr: [Node, role_data]}
