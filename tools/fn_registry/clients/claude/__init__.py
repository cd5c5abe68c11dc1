"""Everything that knows the agent client's formats and folders."""
