source: https://github.com/openstack-archive/tripleo-heat-templates/commit/d5e7fd5b1
release: wallaby
key: IpaClient
kind: TLS
why: With TLS everywhere each node asks IPA for its certificates, and this role lacks the service that
  enrols it.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e $THT/environments/ssl/tls-everywhere-endpoints-dns.yaml -e $THT/environments/services/haproxy-public-tls-certmonger.yaml
  -e $THT/environments/ssl/enable-internal-tls.yaml -e site.yaml
site: wallaby
sound:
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
  site.yaml:
  - old: |2
        ComputeCount: 1
    new: |2
        ComputeCount: 1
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
  - old: |
      parameter_defaults:
    new: |
      resource_registry:
        OS::TripleO::Services::IpaClient: /usr/share/openstack-tripleo-heat-templates/deployment/ipa/ipaservices-baremetal-ansible.yaml
      parameter_defaults:
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::Horizon
        - OS::TripleO::Services::IpaClient
    new: |2
        - OS::TripleO::Services::Horizon
