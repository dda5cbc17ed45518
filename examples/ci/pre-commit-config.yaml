# Save as .pre-commit-config.yaml.
repos:
  - repo: https://git.example.org/compose-env
    rev: COMMIT
    hooks:
      - id: compose-env-check
        args: [--release, train, --script, deploy.sh, --map, /home/stack=.]
