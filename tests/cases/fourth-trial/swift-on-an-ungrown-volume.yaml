source: https://github.com/redhat-openstack/infrared/commit/c026e5fe0e
release: wallaby
key: /srv
kind: provisioning
why: Swift keeps the images in /srv, which the whole-disk image leaves at some 50 MB unless it is grown.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  baremetal.yaml:
  - old: |
      - name: Compute
    new: |2
        ansible_playbooks:
        - playbook: /usr/share/ansible/tripleo-playbooks/cli-overcloud-node-growvols.yaml
          extra_vars:
            growvols_args: /=8GB /tmp=1GB /var/log=10GB /var/log/audit=1GB /home=1GB /srv=10GB /var=100%
      - name: Compute
fault:
  baremetal.yaml:
  - old: ' /srv=10GB'
    new: ''
