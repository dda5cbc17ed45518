"""What in a deployment breaks or goes dead on a later release, and its files for that release."""
