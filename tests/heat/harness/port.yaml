heat_template_version: queens

description: A Neutron port on the control plane, as far as the TripleO templates read one.

parameters:
  dns_name: &text {type: string, default: ''}
  name: *text
  network: *text
  network_id: *text
  replacement_policy: *text
  fixed_ips: &list {type: json, default: []}
  tags: *list

outputs:
  name:
    value: {get_param: name}
  fixed_ips:
    value:
      - ip_address: 192.0.2.10
  network:
    value:
      mtu: 1500
      tags: [192.0.2.0/24]
  subnets:
    value:
      - cidr: 192.0.2.0/24
        gateway_ip: 192.0.2.1
        ip_version: 4
        dns_nameservers: []
        host_routes: []
