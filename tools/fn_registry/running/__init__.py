"""Works out the process that `fn run` starts."""
