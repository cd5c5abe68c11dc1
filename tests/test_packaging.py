"""The wheel, built from the source distribution and installed away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile

from tests.agent import DEPLOY, REWRITE, Agent, own_functions
from tests.support import CHECKOUT


def shipped(folder, prefix):
    paths = (p for p in (CHECKOUT / folder).rglob("*") if p.is_file() and p.suffix != ".pyc")
    return {f"{prefix}/{path.relative_to(CHECKOUT / folder)}" for path in paths}


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def install(wheel, environment):
    """Dependencies are borrowed from the tests' environment, whose editable fn stays out."""
    venv.create(environment, symlinks=True)
    offline = ("--no-index", "--no-deps", "--no-compile", "--disable-pip-version-check")
    python("pip", "--python", environment / "bin/python", "install", *offline, wheel)
    [packages] = environment.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return environment / "bin/fn"


def test_the_wheel_is_complete_and_works_outside_the_checkout(project, tmp_path):
    python("build", "--no-isolation", "--outdir", tmp_path / "dist", CHECKOUT)
    [wheel] = tmp_path.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    code = shipped("tools/fn_registry", "fn_registry")
    assert names == code | shipped("templates", "fn_registry/templates")

    fn = install(wheel, tmp_path / "my env")
    project.write(own_functions()).run(fn, "capabilities")
    assert DEPLOY in project.read("CLAUDE.md")
    assert DEPLOY in project.read("docs/capabilities/infra.md")
    assert project.run(fn, "run", "slugify_title", "A b").stdout == "a-b\n"

    project.run(fn, "init")
    record = project.read(".git/fn/hook.sh")
    assert "site-packages/fn_registry" in record and os.fspath(CHECKOUT) not in record
    assert Agent(project).bash(REWRITE).startswith(f"USE: {DEPLOY}")
