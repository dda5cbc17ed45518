source: https://github.com/shiftstack/dev-install/commit/eb1a1d1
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
key: edge_site
kind: NIC content (.j2)
why: The MTU depends on a variable that only some sites define, and the layout does not ask whether it is defined.
