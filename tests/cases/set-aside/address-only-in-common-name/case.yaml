source: https://github.com/openstack-archive/tripleo-quickstart-extras/commit/9ae44151
release: train
args:
- -r
- roles_data.yaml
- -n
- network_data.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/network-environment.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/ssl/tls-endpoints-public-ip.yaml
- -e
- site.yaml
key: SSLCertificate
kind: TLS
why: Clients match an IP address only against subjectAltName, and this certificate has none.
