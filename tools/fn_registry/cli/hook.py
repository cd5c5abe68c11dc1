from fn_registry.hooks import process


def command() -> None:
    """Answer one hook payload on stdin. The hooks that `fn init` installs call this."""
    process.main()
