parameter_defaults:
  ControllerCount: 3
  ComputeCount: 2
  HostnameMap:
    overcloud-controller-0: control-a
    overcloud-controller-1: control-b
    overcloud-controller-2: control-c
    overcloud-novacompute-0: compute-a
    overcloud-novacompute-1: compute-b
