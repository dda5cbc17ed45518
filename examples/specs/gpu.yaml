description: Kubernetes with a pool of GPU workers
extends: k8s
release: train
roles:
  Controller:
    add: [hardening]
    hosts: [{name: master-0, address: 192.0.2.11}]
  Compute: null
  GpuWorker:
    services: [base, Tuned, Kubernetes::Worker]
    parameters: {TunedProfileName: throughput-performance}
    hosts: [{name: gpu-0, address: 192.0.2.21}]
firewall:
  node exporter: {roles: [GpuWorker], ports: [9100], sources: [192.0.2.0/24]}
parameters: {NtpServer: [ntp.example.org]}
