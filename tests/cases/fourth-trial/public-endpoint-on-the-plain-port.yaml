source: https://github.com/openstack-archive/tripleo-heat-templates/commit/94997223b
release: train
key: ZaqarWebSocketPublic
kind: TLS
why: The firewall opens port 3000 for the web socket under TLS, and the endpoint names the plain port.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/ssl/enable-tls.yaml -e $THT/environments/ssl/tls-endpoints-public-ip.yaml -e $THT/environments/ssl/inject-trust-anchor.yaml
  -e $THT/environments/services/zaqar.yaml -e endpoints.yaml -e site.yaml
site: train
sound:
  endpoints.yaml: |
    parameter_merge_strategies:
      EndpointMap: merge
    parameter_defaults:
      EndpointMap:
        ZaqarWebSocketPublic: {protocol: wss, port: '3000', host: IP_ADDRESS}
fault:
  endpoints.yaml:
  - old: '''3000'''
    new: '''9000'''
