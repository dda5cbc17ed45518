"""The benchmark: `tox -e bench`."""
