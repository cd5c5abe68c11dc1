from fn_registry.match.commands import matcher
from fn_registry.match.result import Options


def confident_hit(index, text, tool="Bash", file_path="", **options):
    folder, wanted = options.pop("folder", ""), Options(**{"top": 3, **options})
    result = matcher.match(index, text, tool, file_path, folder=folder, options=wanted)
    return result.hits[0] if result.confident else None
