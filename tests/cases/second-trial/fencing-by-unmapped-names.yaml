source: https://github.com/CCI-MOC/rhosp-director-config/commit/e1a4fe0
release: train
key: pcmk_host_list
kind: host names
why: The fence devices name the nodes as they were before HostnameMap, so Pacemaker can fence none.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerCount: 3
      HostnameMap:
        overcloud-controller-0: rack1-ctl0
        overcloud-controller-1: rack1-ctl1
        overcloud-controller-2: rack1-ctl2
        overcloud-novacompute-0: rack1-cmp0
      EnableFencing: true
      FencingConfig:
        devices:
        - agent: fence_ipmilan
          host_mac: '52:54:00:10:20:30'
          params:
            ipaddr: 198.51.100.10
            lanplus: true
            login: fencer
            passwd: made-up-for-this-case
            pcmk_host_list: rack1-ctl0
        - agent: fence_ipmilan
          host_mac: '52:54:00:10:20:31'
          params:
            ipaddr: 198.51.100.11
            lanplus: true
            login: fencer
            passwd: made-up-for-this-case
            pcmk_host_list: rack1-ctl1
        - agent: fence_ipmilan
          host_mac: '52:54:00:10:20:32'
          params:
            ipaddr: 198.51.100.12
            lanplus: true
            login: fencer
            passwd: made-up-for-this-case
            pcmk_host_list: rack1-ctl2
fault:
  site.yaml:
  - old: |2
              pcmk_host_list: rack1-ctl0
    new: |2
              pcmk_host_list: overcloud-controller-0
  - old: |2
              pcmk_host_list: rack1-ctl1
    new: |2
              pcmk_host_list: overcloud-controller-1
  - old: |2
              pcmk_host_list: rack1-ctl2
    new: |2
              pcmk_host_list: overcloud-controller-2
