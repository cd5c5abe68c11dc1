"""The real compilers and interpreters take whatever line fn prints for a layout."""

import posixpath
import re

import pytest

from tests.languages.layouts import LAYOUTS
from tests.support import Project

pytestmark = pytest.mark.tools

DOTNET = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "DOTNET_LTTNG": "0"}
NO_FEEDS = "<configuration><packageSources><clear /></packageSources></configuration>"


def following_the_advice(folder, lang):
    """Each layout that gets a line, with that line in its file and a call in place of the copy."""
    found = []
    for number, layout in enumerate(LAYOUTS[lang].values()):
        project = Project.create(folder / f"case{number}")
        existing = layout.finding(project)["existing"][0]
        line, symbol = existing["usage"], existing["symbol"]
        stated = re.search(r"\bcall ([^\s,]+)", line)
        name = stated[1] if stated else symbol.replace(".", "::" if lang == "php" else ".")
        assert line or not layout.line
        if line:
            found.append((project.write(layout.calling(line, name)), layout))
    return found


def test_cc_and_gxx(tmp_path):
    """Linked, since a missing `extern "C"` shows only then."""
    for project, layout in following_the_advice(tmp_path, "c"):
        sources = [path for path in layout.files if path.endswith((".c", ".cpp"))]
        for path in sources:
            compiler = ["cc", "-Werror=implicit"] if path.endswith(".c") else ["g++", "-std=c++17"]
            project.run(*compiler, "-c", path, "-o", f"{path}.o")
        project.run("cc", *(f"{path}.o" for path in sources))


def test_ruby(tmp_path):
    """A gem's own files are loaded as RubyGems would, and a file in a bundle by Bundler."""
    for project, layout in following_the_advice(tmp_path, "ruby"):
        folder, options = posixpath.dirname(layout.caller), []
        if f"{folder}/Gemfile" in layout.files:
            options = ["-rbundler/setup"]
        elif "shop.gemspec" in layout.files and folder.startswith("lib"):
            paths = 'print Gem::Specification.load("shop.gemspec").full_require_paths[0][/\\w+$/]'
            options = ["-I", project.root / project.run("ruby", "-e", paths).stdout]
        project.run("ruby", *options, project.root / layout.caller, cwd=folder)


def test_php_with_composers_autoloader(tmp_path):
    offline = {"COMPOSER_DISABLE_NETWORK": "1", "COMPOSER_ALLOW_SUPERUSER": "1"}
    for project, layout in following_the_advice(tmp_path, "php"):
        folder, options = "web" if "web/composer.json" in layout.files else "", []
        if posixpath.join(folder, "composer.json") in layout.files:
            verb = "install" if folder else "dump-autoload"
            project.run("composer", verb, "--no-interaction", cwd=folder, env=offline)
            options = ["-d", "auto_prepend_file=vendor/autoload.php"]
        project.run("php", *options, project.root / layout.caller, cwd=folder)


def test_javac(tmp_path):
    """Layouts without modules are compiled at once, each in packages of its own."""
    plain = []
    for project, layout in following_the_advice(tmp_path, "java"):
        sources = [path for path in layout.files if path.endswith(".java")]
        if any(path.endswith("module-info.java") for path in sources):
            project.run("javac", "-d", "out", "--module-source-path", "./*/src/main/java", *sources)
        else:
            plain += in_own_packages(project, sources)
    Project(tmp_path).run("javac", "-d", "out", *plain)


def test_kotlinc(tmp_path):
    """What is in a `commonMain` is compiled as common code, which sees no other."""
    sources = [
        path
        for project, layout in following_the_advice(tmp_path, "kotlin")
        for path in in_own_packages(project, [p for p in layout.files if p.endswith(".kt")])
    ]
    common = ",".join(path for path in sources if "/commonMain/" in path)
    options = ("-Xmulti-platform", f"-Xcommon-sources={common}")
    Project(tmp_path).run("kotlinc", *options, "-d", "out", *sources)


def in_own_packages(project, paths):
    own = f"{project.root.name}."
    project.write({path: project.read(path).replace("shop.", own) for path in paths})
    return [str(project.root / path) for path in paths]


def test_dotnet(tmp_path):
    callers = [
        project.root / "Web/Web.csproj" for project, _ in following_the_advice(tmp_path, "csharp")
    ]
    folder = Project(tmp_path)
    version = folder.run("dotnet", "--version", env=DOTNET).stdout.partition(".")[0]
    listed = ";".join(map(str, callers))
    targets = "".join(
        f'<Target Name="{name}"><MSBuild Projects="{listed}" Targets="{name}" /></Target>'
        for name in ("Restore", "Build")
    )
    folder.write(
        {
            "all.proj": f"<Project>{targets}</Project>",
            "nuget.config": NO_FEEDS,
            "Directory.Build.props": (
                f"<Project><PropertyGroup><TargetFramework>net{version}.0</TargetFramework>"
                "<NuGetAudit>false</NuGetAudit></PropertyGroup></Project>"
            ),
        }
    )
    folder.run("dotnet", "build", "all.proj", "--disable-build-servers", env=DOTNET)
