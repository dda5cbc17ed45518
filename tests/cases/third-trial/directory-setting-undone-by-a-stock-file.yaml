source: https://github.com/cjeanner/tripleo-lab/commit/6eb13b6
release: train
key: ContainerCli
kind: order
why: Files of an environment directory are read before every -e file, so the stock file sets the container
  tool back to Docker.
args: --environment-directory local -e $THT/environments/docker-ha.yaml -e site.yaml
site: train
sound:
  local/hosts.yaml: |
    parameter_defaults:
      TimeZone: UTC
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ContainerCli: podman
fault:
  local/hosts.yaml:
  - old: |2
        TimeZone: UTC
    new: |2
        TimeZone: UTC
        ContainerCli: podman
  site.yaml:
  - old: |2
        ContainerCli: podman
    new: ''
