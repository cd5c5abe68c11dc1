from fn_registry.match.commands import matcher


def confident_hit(index, text, tool="Bash", file_path="", **options):
    result = matcher.match(index, text, tool, file_path, **options)
    return result.hits[0] if result.confident else None
