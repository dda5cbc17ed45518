heat_template_version: queens

description: >
  The role data that masters and workers share: their firewall rules, and the tasks
  that keep a later deploy from harming a running cluster. Their templates nest it.

parameters:
  ServiceName:
    type: string
    description: The service_name of the service that nests this.
  ServiceRules:
    type: json
    description: The ports that it opens, as rules by name.
  ServiceData:
    type: json
    default: {}
    description: Facts about the deployment.

resources:
  Firewall:
    type: firewall-rules.yaml
    properties:
      ServiceName: {get_param: ServiceName}
      ServiceRules: {get_param: ServiceRules}
      ServiceData: {get_param: ServiceData}

outputs:
  role_data:
    description: The service's name, rules and tasks.
    value:
      map_merge:
        - {get_attr: [Firewall, role_data]}
        - deploy_steps_tasks:
            # TripleO's Podman service takes any cni0 for an old bridge of its own, and deletes it.
            - name: Put back Flannel's bridge
              when: step|int == 1
              become: true
              shell: |
                set -eu
                . /run/flannel/subnet.env
                ip link add cni0 mtu "$FLANNEL_MTU" type bridge
                for address in ${FLANNEL_SUBNET:-} ${FLANNEL_IPV6_SUBNET:-}; do
                  ip address add "$address" dev cni0
                done
                ip link set cni0 up
                ip -o link show type veth | sed -n '/ master /!s/^[0-9]*: \(veth[^@]*\)@.*/\1/p' |
                while read -r pod; do
                  ip link set "$pod" master cni0
                  bridge link set dev "$pod" hairpin on
                done
              args:
                removes: /run/flannel/subnet.env
                creates: /sys/class/net/cni0
            # TripleO saves every rule that is loaded. Those of Kubernetes name address sets that
            # do not outlive a reboot, and one such rule keeps the whole firewall from loading.
            - name: Keep Kubernetes' own rules out of the saved firewall
              when: step|int == 5
              become: true
              command: >-
                sed -E -i '/(^:|-[Ajg] )(cali-|KUBE-|(OLD_)?CILIUM_|FLANNEL-|CNI-)|--comment "?cali:/d'
                {{ item }}
              args:
                removes: '{{ item }}'
              with_items: [/etc/sysconfig/iptables, /etc/sysconfig/ip6tables]
