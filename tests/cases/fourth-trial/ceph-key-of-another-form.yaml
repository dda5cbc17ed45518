source: https://github.com/openstack-archive/tripleo-heat-templates/commit/0940dfd95
release: train
key: CephClientKey
kind: Ceph
why: A CephX key is forty characters of base64, and this is a plain word.
args: -e $THT/environments/ceph-ansible/ceph-ansible-external.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CephClusterFSID: 11111111-2222-4333-8444-555555555555
      CephExternalMonHost: 192.0.2.61,192.0.2.62,192.0.2.63
      CephClientKey: AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA==
fault:
  site.yaml:
  - old: AQAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAA==
    new: made-up-word
