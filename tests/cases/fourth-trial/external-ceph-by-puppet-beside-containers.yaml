source: https://github.com/CCI-MOC/rhosp-director-config/commit/8ae09f5
release: queens
key: CephExternal
missed: A stock file of Queens makes this mapping too, and the source does not say what failed.
kind: Ceph
why: The services run in containers, and the external cluster is mapped to the Puppet template for services
  on the host.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::Services::CephExternal: /usr/share/openstack-tripleo-heat-templates/docker/services/ceph-ansible/ceph-external.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CephClusterFSID: 11111111-2222-4333-8444-555555555555
      CephExternalMonHost: 192.0.2.61,192.0.2.62,192.0.2.63
      CephClientKey: AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA==
      NovaEnableRbdBackend: true
      CinderEnableRbdBackend: true
      CinderEnableIscsiBackend: false
      GlanceBackend: rbd
fault:
  site.yaml:
  - old: docker/services/ceph-ansible/
    new: puppet/services/
