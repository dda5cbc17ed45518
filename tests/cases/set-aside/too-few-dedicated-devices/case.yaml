source: https://github.com/ceph/ceph-ansible/issues/2204
release: queens
args:
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/ceph-ansible/ceph-ansible.yaml
- -e
- site.yaml
key: dedicated_devices
kind: Ceph disks
why: ceph-ansible pairs devices with dedicated_devices one to one, so all but the first disk get no journal.
