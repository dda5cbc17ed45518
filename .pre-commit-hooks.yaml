- id: compose-env-check
  name: compose-env check
  description: Check a TripleO deployment offline. Give its script or flags in args.
  entry: compose-env check
  args: [--script, deploy.sh]
  language: python
  # Otherwise it is the Python of pre-commit itself, which may be older.
  language_version: python3.15
  # A deployment is checked whole, also when a commit only deletes one of its files.
  pass_filenames: false
  always_run: true
