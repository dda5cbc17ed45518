source: https://github.com/cjeanner/tripleo-lab/commit/5a1640e
release: train
args:
- -e
- site.yaml
key: excludes
kind: images
why: excludes is a key of a ContainerImagePrepare entry, and does nothing as a parameter.
