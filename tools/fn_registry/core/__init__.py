"""What every other folder builds on: the repository, git, files, settings and `Function`."""
