description: An ordinary overcloud of one controller and one compute node
release: wallaby
roles:
  Controller: {count: 1}
  Compute: {count: 1}
