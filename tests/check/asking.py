import json


def found(project, *arguments, **options):
    """Each finding's path, and that of what it repeats."""
    result = project.fn("check", "--format", "json", *arguments, status=None, **options)
    findings = json.loads(result.stdout)["findings"]
    assert result.returncode == bool(findings)
    return [(finding["path"], finding["existing"][0]["path"]) for finding in findings]
