source: https://github.com/shiftstack/dev-install/commit/46d6a07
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
why: The trusted CA was generated anew under the same name, and the certificate is still signed by the old one.
