# Runs the gate of tox.ini. The parent job is from the zuul-jobs library.
- job:
    name: check-overcloud
    parent: tox
    description: Check the overcloud's environment files with compose-env.
    files:
      - ^deploy\.sh$
      - ^templates/.*$
      - ^tox\.ini$
    vars:
      # The parent job builds it. Drop the second line if the node's distribution packages it.
      python_version: "3.15"
      python_use_pyenv: true
      tox_envlist: overcloud
      tox_environment:
        COMPOSE_ENV: git+https://git.example.org/compose-env@COMMIT

- project:
    check:
      jobs: [check-overcloud]
    gate:
      jobs: [check-overcloud]
