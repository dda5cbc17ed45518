# Servers for openshift-ha: OpenShift 3.11 (origin).
#   openstack stack create --wait -t THIS_FILE --parameter "public_key=$(cat ~/.ssh/id_ed25519.pub)" NAME
#   openstack stack output show -f value -c output_value NAME ssh_config > ssh_config
#   ssh -F ssh_config lb-0
# The project's quota must allow 8 servers, 1 floating IP, 6 security groups and 47 rules.
heat_template_version: '2016-10-14'
description: Servers for openshift-ha
parameters:
  external_network: {type: string, default: public}
  public_key:
    type: string
    immutable: true
    constraints:
    - {allowed_pattern: '(ssh|ecdsa|sk)-\S+ AAAA.+\n?', description: Give an OpenSSH public key.}
  ssh_user: {type: string, default: cloud-user}
  OpenShiftMaster_image: {type: string, default: centos-7, immutable: true}
  OpenShiftMaster_flavor: {type: string, default: m1.xlarge}
  OpenShiftInfra_image: {type: string, default: centos-7, immutable: true}
  OpenShiftInfra_flavor: {type: string, default: m1.xlarge}
  OpenShiftWorker_image: {type: string, default: centos-7, immutable: true}
  OpenShiftWorker_flavor: {type: string, default: m1.xlarge}
  LoadBalancer_image: {type: string, default: centos-7, immutable: true}
  LoadBalancer_flavor: {type: string, default: m1.xlarge}

resources:
  # Network and key
  network: {type: 'OS::Neutron::Net'}
  router:
    type: OS::Neutron::Router
    properties:
      external_gateway_info:
        network: {get_param: external_network}
  subnet_ipv4:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: network}
      ip_version: 4
      cidr: 192.0.2.0/24
      gateway_ip: 192.0.2.1
      allocation_pools:
      - {start: 192.0.2.250, end: 192.0.2.254}
  subnet_ipv4_route:
    type: OS::Neutron::RouterInterface
    properties:
      router: {get_resource: router}
      subnet: {get_resource: subnet_ipv4}
  key_pair:
    type: OS::Nova::KeyPair
    properties:
      name: {get_param: 'OS::stack_name'}
      public_key: {get_param: public_key}

  # Security groups
  group_cluster: {type: 'OS::Neutron::SecurityGroup'}
  group_lb: {type: 'OS::Neutron::SecurityGroup'}
  group_masters: {type: 'OS::Neutron::SecurityGroup'}
  group_nodes: {type: 'OS::Neutron::SecurityGroup'}
  group_infra: {type: 'OS::Neutron::SecurityGroup'}
  group_etcd: {type: 'OS::Neutron::SecurityGroup'}
  allow_ipv4_tcp_22_to_cluster_from_203.0.113.0_24:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_cluster}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 22
      port_range_max: 22
      remote_ip_prefix: 203.0.113.0/24
    metadata: {for: ssh}
  allow_ipv4_tcp_22_to_cluster_from_192.0.2.10_32:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_cluster}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 22
      port_range_max: 22
      remote_ip_prefix: 192.0.2.10/32
    metadata: {for: ssh}
  allow_ipv4_icmp_to_cluster_from_203.0.113.0_24:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_cluster}
      ethertype: IPv4
      protocol: icmp
      remote_ip_prefix: 203.0.113.0/24
    metadata: {for: ping}
  allow_ipv4_icmp_to_cluster_from_192.0.2.0_24:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_cluster}
      ethertype: IPv4
      protocol: icmp
      remote_ip_prefix: 192.0.2.0/24
    metadata: {for: ping}
  allow_ipv4_tcp_8443_to_lb_from_0.0.0.0_0:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_lb}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8443
      port_range_max: 8443
      remote_ip_prefix: 0.0.0.0/0
    metadata: {for: balanced api}
  allow_ipv4_tcp_80_to_lb_from_0.0.0.0_0:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_lb}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 80
      port_range_max: 80
      remote_ip_prefix: 0.0.0.0/0
    metadata: {for: balanced routers}
  allow_ipv4_tcp_443_to_lb_from_0.0.0.0_0:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_lb}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 443
      port_range_max: 443
      remote_ip_prefix: 0.0.0.0/0
    metadata: {for: balanced routers}
  allow_ipv4_tcp_8443_to_masters_from_lb:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8443
      port_range_max: 8443
      remote_group: {get_resource: group_lb}
    metadata: {for: api}
  allow_ipv4_tcp_8443_to_masters_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8443
      port_range_max: 8443
      remote_group: {get_resource: group_nodes}
    metadata: {for: api}
  allow_ipv4_tcp_8443_to_masters_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8443
      port_range_max: 8443
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: api}
  allow_ipv4_tcp_80_to_infra_from_lb:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 80
      port_range_max: 80
      remote_group: {get_resource: group_lb}
    metadata: {for: routers}
  allow_ipv4_tcp_443_to_infra_from_lb:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 443
      port_range_max: 443
      remote_group: {get_resource: group_lb}
    metadata: {for: routers}
  allow_ipv4_tcp_80_to_infra_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 80
      port_range_max: 80
      remote_group: {get_resource: group_nodes}
    metadata: {for: routers}
  allow_ipv4_tcp_443_to_infra_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 443
      port_range_max: 443
      remote_group: {get_resource: group_nodes}
    metadata: {for: routers}
  allow_ipv4_tcp_80_to_infra_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 80
      port_range_max: 80
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: routers}
  allow_ipv4_tcp_443_to_infra_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 443
      port_range_max: 443
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: routers}
  allow_ipv4_tcp_2379_to_etcd_from_masters:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_etcd}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 2379
      port_range_max: 2379
      remote_group: {get_resource: group_masters}
    metadata: {for: etcd clients}
  allow_ipv4_tcp_2380_to_etcd_from_etcd:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_etcd}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 2380
      port_range_max: 2380
      remote_group: {get_resource: group_etcd}
    metadata: {for: etcd peers}
  allow_ipv4_tcp_8444_to_masters_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8444
      port_range_max: 8444
      remote_group: {get_resource: group_nodes}
    metadata: {for: controllers}
  allow_ipv4_tcp_8444_to_masters_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8444
      port_range_max: 8444
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: controllers}
  allow_ipv4_tcp_8053_to_masters_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8053
      port_range_max: 8053
      remote_group: {get_resource: group_nodes}
    metadata: {for: dns tcp}
  allow_ipv4_tcp_8053_to_masters_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 8053
      port_range_max: 8053
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: dns tcp}
  allow_ipv4_udp_8053_to_masters_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: udp
      port_range_min: 8053
      port_range_max: 8053
      remote_group: {get_resource: group_nodes}
    metadata: {for: dns udp}
  allow_ipv4_udp_8053_to_masters_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_masters}
      ethertype: IPv4
      protocol: udp
      port_range_min: 8053
      port_range_max: 8053
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: dns udp}
  allow_ipv4_tcp_10250_to_nodes_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 10250
      port_range_max: 10250
      remote_group: {get_resource: group_nodes}
    metadata: {for: kubelet}
  allow_ipv4_tcp_10250_to_nodes_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 10250
      port_range_max: 10250
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: kubelet}
  allow_ipv4_udp_4789_to_nodes_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: udp
      port_range_min: 4789
      port_range_max: 4789
      remote_group: {get_resource: group_nodes}
    metadata: {for: vxlan}
  allow_ipv4_tcp_53_to_nodes_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 53
      port_range_max: 53
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: pod dns tcp}
  allow_ipv4_udp_53_to_nodes_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: udp
      port_range_min: 53
      port_range_max: 53
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: pod dns udp}
  allow_ipv4_tcp_9000-10000_to_nodes_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 9000
      port_range_max: 10000
      remote_group: {get_resource: group_nodes}
    metadata: {for: node metrics}
  allow_ipv4_tcp_10256_to_nodes_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 10256
      port_range_max: 10256
      remote_group: {get_resource: group_nodes}
    metadata: {for: node metrics}
  allow_ipv4_tcp_9000-10000_to_nodes_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 9000
      port_range_max: 10000
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: node metrics}
  allow_ipv4_tcp_10256_to_nodes_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_nodes}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 10256
      port_range_max: 10256
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: node metrics}
  allow_ipv4_tcp_1936_to_infra_from_nodes:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 1936
      port_range_max: 1936
      remote_group: {get_resource: group_nodes}
    metadata: {for: router metrics}
  allow_ipv4_tcp_1936_to_infra_from_10.128.0.0_14:
    type: OS::Neutron::SecurityGroupRule
    properties:
      security_group: {get_resource: group_infra}
      ethertype: IPv4
      protocol: tcp
      port_range_min: 1936
      port_range_max: 1936
      remote_ip_prefix: 10.128.0.0/14
    metadata: {for: router metrics}

  # OpenShiftMaster: 3 servers
  port_master-0:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.11
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_masters}
      - {get_resource: group_nodes}
      - {get_resource: group_etcd}
  server_master-0:
    type: OS::Nova::Server
    properties:
      name: master-0
      image: {get_param: OpenShiftMaster_image}
      flavor: {get_param: OpenShiftMaster_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_master-0}
      metadata: {role: OpenShiftMaster}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"master-0\", \"fqdn\": \"master-0\"}\n"
    depends_on: [subnet_ipv4_route]
  port_master-1:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.12
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_masters}
      - {get_resource: group_nodes}
      - {get_resource: group_etcd}
  server_master-1:
    type: OS::Nova::Server
    properties:
      name: master-1
      image: {get_param: OpenShiftMaster_image}
      flavor: {get_param: OpenShiftMaster_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_master-1}
      metadata: {role: OpenShiftMaster}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"master-1\", \"fqdn\": \"master-1\"}\n"
    depends_on: [subnet_ipv4_route]
  port_master-2:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.13
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_masters}
      - {get_resource: group_nodes}
      - {get_resource: group_etcd}
  server_master-2:
    type: OS::Nova::Server
    properties:
      name: master-2
      image: {get_param: OpenShiftMaster_image}
      flavor: {get_param: OpenShiftMaster_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_master-2}
      metadata: {role: OpenShiftMaster}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"master-2\", \"fqdn\": \"master-2\"}\n"
    depends_on: [subnet_ipv4_route]

  # OpenShiftInfra: 2 servers
  port_infra-0:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.21
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_nodes}
      - {get_resource: group_infra}
  server_infra-0:
    type: OS::Nova::Server
    properties:
      name: infra-0
      image: {get_param: OpenShiftInfra_image}
      flavor: {get_param: OpenShiftInfra_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_infra-0}
      metadata: {role: OpenShiftInfra}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"infra-0\", \"fqdn\": \"infra-0\"}\n"
    depends_on: [subnet_ipv4_route]
  port_infra-1:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.22
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_nodes}
      - {get_resource: group_infra}
  server_infra-1:
    type: OS::Nova::Server
    properties:
      name: infra-1
      image: {get_param: OpenShiftInfra_image}
      flavor: {get_param: OpenShiftInfra_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_infra-1}
      metadata: {role: OpenShiftInfra}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"infra-1\", \"fqdn\": \"infra-1\"}\n"
    depends_on: [subnet_ipv4_route]

  # OpenShiftWorker: 2 servers
  port_worker-0:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.31
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_nodes}
  server_worker-0:
    type: OS::Nova::Server
    properties:
      name: worker-0
      image: {get_param: OpenShiftWorker_image}
      flavor: {get_param: OpenShiftWorker_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_worker-0}
      metadata: {role: OpenShiftWorker}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"worker-0\", \"fqdn\": \"worker-0\"}\n"
    depends_on: [subnet_ipv4_route]
  port_worker-1:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.32
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_nodes}
  server_worker-1:
    type: OS::Nova::Server
    properties:
      name: worker-1
      image: {get_param: OpenShiftWorker_image}
      flavor: {get_param: OpenShiftWorker_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_worker-1}
      metadata: {role: OpenShiftWorker}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"worker-1\", \"fqdn\": \"worker-1\"}\n"
    depends_on: [subnet_ipv4_route]

  # LoadBalancer: 1 server
  port_lb-0:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: network}
      fixed_ips:
      - subnet: {get_resource: subnet_ipv4}
        ip_address: 192.0.2.10
      security_groups:
      - {get_resource: group_cluster}
      - {get_resource: group_lb}
  server_lb-0:
    type: OS::Nova::Server
    properties:
      name: lb-0
      image: {get_param: LoadBalancer_image}
      flavor: {get_param: LoadBalancer_flavor}
      key_name: {get_resource: key_pair}
      networks:
      - port: {get_resource: port_lb-0}
      metadata: {role: LoadBalancer}
      user_data_format: RAW
      user_data: "#cloud-config\n{\"hostname\": \"lb-0\", \"fqdn\": \"lb-0\"}\n"
    depends_on: [subnet_ipv4_route]
  floating_lb-0:
    type: OS::Neutron::FloatingIP
    properties:
      floating_network: {get_param: external_network}
      port_id: {get_resource: port_lb-0}
    depends_on: [subnet_ipv4_route]

outputs:
  hosts:
    description: The name and address of each host, by role
    value:
      OpenShiftMaster: {master-0: 192.0.2.11, master-1: 192.0.2.12, master-2: 192.0.2.13}
      OpenShiftInfra: {infra-0: 192.0.2.21, infra-1: 192.0.2.22}
      OpenShiftWorker: {worker-0: 192.0.2.31, worker-1: 192.0.2.32}
      LoadBalancer: {lb-0: 192.0.2.10}
  floating_addresses:
    description: By the host or the address that each leads to
    value:
      lb-0:
        get_attr: [floating_lb-0, floating_ip_address]
  ssh_config:
    description: 'For ssh -F: reaches every host by name or address'
    value:
      list_join:
      - ''
      - - 'Host lb-0 '
        - 192.0.2.10
        - "\n  HostName "
        - get_attr: [floating_lb-0, floating_ip_address]
        - "\n  ProxyJump none\n"
        - "Host master-0\n  HostName 192.0.2.11\n"
        - "Host master-1\n  HostName 192.0.2.12\n"
        - "Host master-2\n  HostName 192.0.2.13\n"
        - "Host infra-0\n  HostName 192.0.2.21\n"
        - "Host infra-1\n  HostName 192.0.2.22\n"
        - "Host worker-0\n  HostName 192.0.2.31\n"
        - "Host worker-1\n  HostName 192.0.2.32\n"
        - "Host *\n  User "
        - {get_param: ssh_user}
        - "\n  ProxyJump lb-0\n"
