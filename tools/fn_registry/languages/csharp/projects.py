"""Which .NET projects refer to which, and which may. Hook path."""

from __future__ import annotations

import posixpath
import re

from fn_registry.languages.shared.dependencies import comes_with, would_close_cycle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fn_registry.languages.shared.neighbours import Neighbours

_REFERENCE = r"<ProjectReference\b[^<>]*?(?:/>|>(?s:.*?)(?:</ProjectReference>|\Z))"
_IS_NOT_COMPILED_AGAINST = r"(?i)ReferenceOutputAssembly\W+false"
_IS_NOT_PASSED_ON = r"(?i)PrivateAssets\W+(?:all|[\w; ]*compile)"
_IS_AN_APP = (
    r"(?i)<OutputType>\s*(?:Win)?Exe\b|<AzureFunctionsVersion>"
    r"|Sdk\W+(?:Name\W+)?(?:Microsoft\.NET\.Sdk\.(?:Web|Worker|BlazorWebAssembly)|Aspire\.AppHost)"
)
_IS_FOR_TESTS = (
    r"(?i)<IsTestProject>\s*true|MSTest\.Sdk"
    r"""|Include=["'](?:Microsoft\.NET\.Test\.Sdk|xunit(?:\.v3)?|NUnit|MSTest|TUnit)["']"""
)


def project_of(path: str, files: Neighbours) -> str:
    while path:
        path = posixpath.dirname(path)
        if found := files.beside(path, (".csproj",)):
            return found[0]
    return ""


def missing_step(path: str, file_path: str, files: Neighbours) -> str | None:
    """What must be done before `file_path` can use `path`; None if nothing may be."""
    theirs, own = project_of(path, files), project_of(file_path, files)
    if own in ("", theirs):
        return ""
    if not theirs:  # a loose file is compiled only where a project links it in
        links = re.search(r"<Compile\s+Include|\.projitems", _with_shared_settings(own, files))
        return "" if links else None
    direct = _references(own, files)
    if comes_with(theirs, direct, lambda step: _references(step, files, passed_on=True)):
        return ""
    text = _text(theirs, files)
    is_an_app = re.search(_IS_AN_APP, text) and not re.search(r"<OutputType>\s*Library", text)
    if is_an_app or re.search(_IS_FOR_TESTS, text) or _is_too_new(theirs, own, files):
        return None
    if would_close_cycle(own, theirs, lambda step: _references(step, files, for_order=True)):
        return None
    return f"first add a reference to {posixpath.basename(theirs)} in {own}"


def _references(
    project: str, files: Neighbours, passed_on: bool = False, for_order: bool = False
) -> list[str]:
    """Those that its code may use; or that its users may use too; or all that are built first."""
    found = []
    for holder in (project, *_shared_settings(project, files)):
        for element in re.findall(_REFERENCE, _text(holder, files)):
            is_hidden = re.search(_IS_NOT_COMPILED_AGAINST, element) or (
                passed_on and re.search(_IS_NOT_PASSED_ON, element)
            )
            included = re.search(r"""\bInclude\s*=\s*["']([^"']+)""", element)
            if included and (for_order or not is_hidden):
                found += [
                    _resolved(path, holder, project, files) for path in included[1].split(";")
                ]
    return found


def _resolved(path: str, holder: str, project: str, files: Neighbours) -> str:
    """A path that starts with a property is sought in each folder above the file that has it."""
    path = path.strip().replace("\\", "/")
    if "$(" in path:
        return posixpath.normpath(files.nearest(holder, path.rpartition(")")[2].lstrip("/")))
    return posixpath.normpath(posixpath.join(project, "..", path))


def _is_too_new(theirs: str, own: str, files: Neighbours) -> bool:
    """Whether one of our targets is older than each of theirs, so that none can be chosen."""
    offered, wanted = _targets(theirs, files), _targets(own, files)

    def fits(target: tuple[str, float], other: tuple[str, float]) -> bool:
        if target[0] == other[0]:
            return other[1] <= target[1]
        return other[0] == "standard" and (other[1] <= 2 or target[0] != "framework")

    return bool(offered) and not all(any(fits(ours, one) for one in offered) for ours in wanted)


def _targets(project: str, files: Neighbours) -> list[tuple[str, float]]:
    """Each one's line of releases and its version. Empty where a property hides some."""
    stated = re.search(r"<TargetFrameworks?>([^<]*)", _with_shared_settings(project, files))
    names = stated[1] if stated and "$" not in stated[1] else ""
    found = []
    for line, version in re.findall(r"\bnet(standard|coreapp|)(\d+(?:\.\d+)?)", names):
        if "." in version:
            found.append(("standard" if line == "standard" else "core", float(version)))
        else:  # net48 is later than net472
            found.append(("framework", float(f"0.{version}")))
    return found


def _shared_settings(project: str, files: Neighbours) -> list[str]:
    names = ("Directory.Build.props", "Directory.Build.targets")
    return [found for name in names if (found := files.nearest(project, name))]


def _with_shared_settings(project: str, files: Neighbours) -> str:
    return "".join(_text(path, files) for path in (project, *_shared_settings(project, files)))


def _text(path: str, files: Neighbours) -> str:
    return re.sub(r"<!--(?s:.*?)(?:-->|\Z)", "", files.text(path))
