import shlex
import shutil

import pytest

DEPLOY = "deploy_cpp_exe_to_windows"
DEPLOYED = "Desktop apps/viewer"


@pytest.fixture(autouse=True)
def windows(project, stand_in, monkeypatch):
    """A new build, an old deployment, and Windows programs that log which of the two they saw."""
    project.write(
        {
            "my app/build/windows/viewer.exe": "new",
            f"{DEPLOYED}/viewer.exe": "old",
            "calls": "",
        }
    )
    monkeypatch.setenv("WINDOWS_APPS_DIR", str(project.root / "Desktop apps"))
    monkeypatch.setenv("CALLS", str(project.root / "calls"))
    stand_in(
        "taskkill.exe",
        f'echo "taskkill $* [$(cat "{DEPLOYED}/viewer.exe")]" >>"$CALLS"\n'
        'echo "said taskkill"; exit "${TASKKILL_STATUS:-0}"',
    )
    stand_in(
        "cmd.exe",
        'if [ "$2" = echo ]; then printf "No Such User\\r\\n"; exit; fi\n'
        'echo "cmd $1 $2 \'$3\' $4 [$(cat "$4")]" >>"$CALLS"; exit "${START_STATUS:-0}"',
    )


@pytest.mark.parametrize("name, taskkill_status", [("viewer", "0"), ("viewer.exe", "128")])
def test_stops_then_copies_then_starts(call, project, name, taskkill_status):
    result = call(DEPLOY, name, "my app", env={"TASKKILL_STATUS": taskkill_status})
    assert result.stdout == f"{project.root}/{DEPLOYED}/viewer.exe\n"
    assert project.read("calls").splitlines() == [
        "taskkill /IM viewer.exe /F [old]",
        "cmd /c start '' viewer.exe [new]",
    ]


def test_first_deployment_makes_the_folder(call, project):
    call(DEPLOY, "viewer", project.root / "my app", env={"WINDOWS_APPS_DIR": "-new/apps/"})
    assert project.read("-new/apps/viewer/viewer.exe") == "new"


def test_brings_libraries_and_assets_and_keeps_the_users_files(call, project):
    project.write(
        {
            "my app/build/windows/SDL2.dll": "library",
            "my app/build/windows/assets/shader.bin": "shader",
            "my app/assets/fonts/main.ttf": "font",
            f"{DEPLOYED}/assets/fonts/main.ttf": "old font",
            f"{DEPLOYED}/assets/mine.png": "mine",
        }
    )
    call(DEPLOY, "viewer", "my app")
    paths = ["SDL2.dll", "assets/shader.bin", "assets/fonts/main.ttf", "assets/mine.png"]
    contents = [project.read(f"{DEPLOYED}/{path}") for path in paths]
    assert contents == ["library", "shader", "font", "mine"]


def test_waits_for_windows_to_unlock_the_program(call, project, stand_in):
    real_cp = shlex.quote(shutil.which("cp"))
    stand_in("cp", f'[ -e unlocked ] && exec {real_cp} "$@"')
    stand_in("sleep", ": >unlocked")
    call(DEPLOY, "viewer", "my app")
    assert project.read(f"{DEPLOYED}/viewer.exe") == "new"


def test_does_not_start_the_old_program_if_the_copy_fails(call, project, stand_in):
    stand_in("cp", "exit 1")
    stand_in("sleep", "")
    call(DEPLOY, "viewer", "my app", status=1)
    assert "start" not in project.read("calls")


def test_copies_nothing_if_the_program_cannot_be_stopped(call, project):
    result = call(DEPLOY, "viewer", "my app", env={"TASKKILL_STATUS": "1"}, status=1)
    assert "cannot stop viewer.exe: said taskkill" in result.stderr
    assert project.read(f"{DEPLOYED}/viewer.exe") == "old"


def test_reports_a_failed_start(call):
    result = call(DEPLOY, "viewer", "my app", env={"START_STATUS": "1"}, status=1)
    assert "cannot start" in result.stderr


def test_defaults_to_the_windows_users_desktop(call, project):
    result = call(DEPLOY, "viewer", "my app", env={"WINDOWS_APPS_DIR": ""}, status=1)
    assert "no /mnt/c/Users/No Such User/Desktop; set WINDOWS_APPS_DIR" in result.stderr
    assert project.read("calls") == ""


def test_stops_nothing_on_bad_arguments(call, project):
    assert "usage" in call(DEPLOY, "viewer", status=2).stderr
    assert "build it first" in call(DEPLOY, "editor", "my app", status=1).stderr
    for name in ("", "*", "../viewer", "R&D"):
        assert "app_name takes" in call(DEPLOY, name, "my app", status=2).stderr
    assert project.read("calls") == ""


def test_says_that_it_needs_wsl(call):
    result = call(DEPLOY, "viewer", "my app", prelude="PATH=$HOME", status=1)
    assert "run this in WSL" in result.stderr
