description: Kubernetes on a master that also works, and one worker
release: wallaby
roles:
  Controller:
    services: [base, Kubernetes::Master, Kubernetes::Worker]
  Compute:
    services: [base, Kubernetes::Worker]
