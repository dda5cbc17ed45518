# Save as .github/workflows/overcloud.yaml. Findings appear on the lines of a pull request.
name: overcloud
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  COMPOSE_ENV: git+https://git.example.org/compose-env@COMMIT

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - name: Install compose-env
        run: pip install "$COMPOSE_ENV"
      - name: Check
        run: compose-env check --release train --script deploy.sh --map /home/stack=. --format github
