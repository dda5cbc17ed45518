source: https://github.com/cjeanner/tripleo-lab/commit/80e3867
release: wallaby
args:
- -r
- roles_data.yaml
- -n
- network_data.yaml
- --vip-file
- vip_data.yaml
- -b
- baremetal.yaml
- --network-config
- -e
- site.yaml
- --map
- /home/stack=.
key: default_route_network
kind: baremetal file
why: The external network has another lower name here, so default_route_network matches nothing and the controllers get no
  default route.
