"""Read a deploy command and merge its files, keeping where each value came from."""
