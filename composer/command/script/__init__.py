"""Finding the deploy commands of a shell script without running it."""
