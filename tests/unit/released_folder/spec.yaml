extends: overcloud-minimal
release: train
environments: [site/env.yaml]
roles:
  Compute: {count: 3, add: [Tuned], parameters: {NovaReservedHostMemory: 8192}}
parameters: {CloudDomain: example.org}
