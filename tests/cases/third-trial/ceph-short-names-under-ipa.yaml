source: https://github.com/cjeanner/tripleo-lab/commit/0142579
release: wallaby
key: CephSpecFqdn
kind: Ceph
why: Enrolment in IPA gives the nodes their full names as host names, and the Ceph specification lists
  the short ones.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e $THT/environments/ssl/tls-everywhere-endpoints-dns.yaml -e $THT/environments/services/haproxy-public-tls-certmonger.yaml
  -e $THT/environments/ssl/enable-internal-tls.yaml -e $THT/environments/cephadm/cephadm-rbd-only.yaml
  -e site.yaml
site: wallaby
sound:
  roles_data.yaml:
  - old: |
      - name: Compute
    new: |
      - name: CephStorage
        tags:
        - ceph
        - storage
        networks:
          Storage:
            subnet: storage_subnet
          StorageMgmt:
            subnet: storage_mgmt_subnet
        HostnameFormatDefault: '%stackname%-cephstorage-%index%'
        update_serial: 1
        rhsm_enforce: false
        ServicesDefault:
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AuditD
        - OS::TripleO::Services::BootParams
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CephOSD
        - OS::TripleO::Services::Collectd
        - OS::TripleO::Services::Frr
        - OS::TripleO::Services::IpaClient
        - OS::TripleO::Services::Ipsec
        - OS::TripleO::Services::Kernel
        - OS::TripleO::Services::LoginDefs
        - OS::TripleO::Services::MetricsQdr
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::Podman
        - OS::TripleO::Services::Rhsm
        - OS::TripleO::Services::Rsyslog
        - OS::TripleO::Services::RsyslogSidecar
        - OS::TripleO::Services::Securetty
        - OS::TripleO::Services::Snmp
        - OS::TripleO::Services::Sshd
        - OS::TripleO::Services::Timesync
        - OS::TripleO::Services::Timezone
        - OS::TripleO::Services::TripleoFirewall
        - OS::TripleO::Services::TripleoPackages
        - OS::TripleO::Services::Tuned
      - name: Compute
  nics/ceph.j2: |
    network_config:
    - type: interface
      name: nic1
      use_dhcp: false
      dns_servers: {{ ctlplane_dns_nameservers }}
      addresses:
      - ip_netmask: {{ ctlplane_ip }}/{{ ctlplane_subnet_cidr }}
      routes: {{ ctlplane_host_routes }}
    - type: ovs_bridge
      name: br-storage
      members:
      - type: interface
        name: nic2
        primary: true
      - type: vlan
        vlan_id: {{ storage_mgmt_vlan_id }}
        addresses:
        - ip_netmask: {{ storage_mgmt_ip }}/{{ storage_mgmt_cidr }}
        routes: {{ storage_mgmt_host_routes }}
      - type: vlan
        vlan_id: {{ storage_vlan_id }}
        addresses:
        - ip_netmask: {{ storage_ip }}/{{ storage_cidr }}
        routes: {{ storage_host_routes }}
  network_data.yaml:
  - old: |2
        name_lower: storage
    new: |2
        name_lower: storage
        dns_domain: storage.example.org.
  - old: |2
        name_lower: storage_mgmt
    new: |2
        name_lower: storage_mgmt
        dns_domain: storagemgmt.example.org.
  - old: |2
        name_lower: internal_api
    new: |2
        name_lower: internal_api
        dns_domain: internalapi.example.org.
  - old: |2
        name_lower: tenant
    new: |2
        name_lower: tenant
        dns_domain: tenant.example.org.
  - old: |2
        name_lower: external
    new: |2
        name_lower: external
        dns_domain: external.example.org.
  baremetal.yaml:
  - old: |
      - name: Compute
    new: |
      - name: CephStorage
        count: 3
        defaults:
          networks:
          - network: ctlplane
            vif: true
          - network: storage
          - network: storage_mgmt
          network_config:
            template: /home/stack/nics/ceph.j2
            default_route_network:
            - ctlplane
      - name: Compute
  site.yaml:
  - old: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
    new: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
        CephStorageCount: 3
        CephStorageNetworkConfigTemplate: /home/stack/nics/ceph.j2
        CloudDomain: example.org
        CloudName: overcloud.example.org
        CloudNameInternal: overcloud.internalapi.example.org
        CloudNameStorage: overcloud.storage.example.org
        CloudNameStorageManagement: overcloud.storagemgmt.example.org
        CloudNameCtlplane: overcloud.ctlplane.example.org
        DnsSearchDomains:
        - example.org
        IdMServer: ipa.example.org
        IdMDomain: example.org
        CephSpecFqdn: true
fault:
  site.yaml:
  - old: |2
        CephSpecFqdn: true
    new: ''
