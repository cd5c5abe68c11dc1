"""What discovery leaves out unless `include` asks for it."""

import re

_FOLDERS = frozenset(
    """
    test tests __tests__ __test__ spec specs e2e cypress testdata test_data test-data
    fixture fixtures __fixtures__ mock mocks __mocks__ __snapshots__ testutil testutils
    example examples _examples samples
    vendor vendored _vendor third_party third-party thirdparty 3rdparty node_modules
    bower_components site-packages venv __pycache__
    dist generated __generated__ _generated _build htmlcov migrations
    """.split()  # noqa: SIM905
)
_FOLDER_ENDINGS = ("_test", "_tests", "-test", "-tests", ".egg-info", "_fixtures", "-fixtures")

# Other hidden folders belong to tools: caches, environments, git hooks, editor settings.
_HIDDEN_BUT_OURS = frozenset((".github", ".ci", ".circleci", ".buildkite", ".scripts"))

_FILES = re.compile(
    r"""
      test_.*\.(?:py|sh) | (?:conftest|tests|setup|noxfile|.*_pb2|.*_pb2_grpc)\.py
    | (?!run_).*_test\.\w+ | .*-test\.[jt]s | .*[_.-]mocks?\.\w+ | mock_.*\.go
    | (?:.*[_.-])?test[_-]?(?:kit|utils?|helpers?)\.\w+
    | .*[._-](?:gen|generated)\.(?:go|[jt]s) | zz_generated.* | .*\.pb(?:\.\w+)?\.go
    | .*\.(?:test|spec|e2e|stories|bench|fixtures?|config|d|min|bundle)\.[cm]?[jt]sx?
    | gradlew | mvnw | configure | install-sh | ltmain\.sh
    """,
    re.VERBOSE,
)
_GENERATED = re.compile(
    # Not indented, or it is about one function and not the file.
    r"^(?:#|//|/\*|[ \t]*\*|\"\"\")[ \t#*/!=-]{0,80}(?:"
    r".{0,200}@generated|.{0,200}generated.{0,200}do not (?:edit|modify)"
    r"|do not (?:edit|modify).{0,200}generated"
    r"|(?:this (?:file|code) (?:is|was|has been) |code |makefile(?:\.in)? |cmake )?"
    r"(?:auto(?:matically)?[- ]?generated|generated (?:by|from|with|automatically|file))\b)",
    re.IGNORECASE | re.MULTILINE,
)
_HEAD = 1500
_MINIFIED_LINE = 500


def is_left_out_folder(name: str) -> bool:
    name = name.lower()
    if name.startswith("."):
        return name not in _HIDDEN_BUT_OURS
    return name in _FOLDERS or name.endswith(_FOLDER_ENDINGS)


def is_left_out_file(name: str) -> bool:
    return _FILES.fullmatch(name) is not None


def is_generated(text: str) -> bool:
    head = text[:_HEAD]
    return "generated" in head.lower() and _GENERATED.search(head) is not None


def is_template(text: str) -> bool:
    return text.startswith(("{%", "{{", "<%"))


def is_minified(text: str) -> bool:
    return len(text) > _MINIFIED_LINE * (text.count("\n") + 1)
