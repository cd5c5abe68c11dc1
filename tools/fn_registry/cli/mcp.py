from fn_registry.install import plan


def command() -> None:
    """Serve fn's tools, and the resident hook, over MCP on stdio."""
    plan.require_mcp()
    # Imported here: the SDK is optional, and takes seconds to import.
    from fn_registry.mcp import server

    server.serve()
