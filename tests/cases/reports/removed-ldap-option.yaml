source: https://github.com/redhat-openstack/infrared/commit/e701113fc0
release: wallaby
key: user_allow_create
kind: Puppet option
why: puppet-tripleo passes the map to keystone::ldap_backend, which has no user_allow_create parameter
  in Wallaby.
args: -e site.yaml
site: wallaby
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerCount: 1
      ComputeCount: 1
      KeystoneLDAPDomainEnable: true
      KeystoneLDAPBackendConfigs:
        corp:
          url: ldap://ldap.example.org
          suffix: dc=example,dc=org
          user_tree_dn: ou=people,dc=example,dc=org
          user_objectclass: person
fault:
  site.yaml:
  - old: |2
            user_objectclass: person
    new: |2
            user_objectclass: person
            user_allow_create: false
