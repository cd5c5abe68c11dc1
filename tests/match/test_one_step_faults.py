"""One telling step gets its function's hint, however it is spelt."""

import pytest

from tests.agent import DEPLOY, own_functions

RESPELT = (
    "taskkill registry_dashboard.exe",
    "taskkill.exe /IM registry_dashboard.exe /F",
    "taskkill /f /im Editor.exe",
    "taskkill //F //IM game.exe 2>/dev/null || true",
    'taskkill.exe /F /T /IM "My Shop.exe" /FI "STATUS eq RUNNING"',
    "taskkill.exe /IM chart.exe",
    "taskkill.exe -f -im chart.exe",
    "/mnt/c/Windows/System32/taskkill.exe /IM chart.exe /F",
    'cmd.exe /c "taskkill /IM chart.exe /F"',
    "cp build/windows/chart.exe /mnt/c/Users/ana/Desktop/apps/chart/",
    "cp -fv out/chart.exe /mnt/c/Users/ana/Desktop/",
    'cp "build/My App.exe" "/mnt/c/Users/Ana Ruiz/Desktop/My Apps/"',
    "cp -u --preserve=timestamps Chart.exe /mnt/c/Users/Ana\\ Ruiz/Desktop/Chart.exe",
    'cp -a dist/tool.exe "/mnt/c/Users/$USER/Desktop"',
    'cmd.exe /c start "" chart.exe',
    "cmd.exe /C start /min chart.exe --port 80",
    'cmd.exe /c start "" "C:\\Users\\Ana Ruiz\\Desktop\\My App.exe"',
    'cmd.exe /c "start /b chart.exe"',
    "cmd /c START chart.exe",
    'cd "/mnt/c/Users/Ana Ruiz/Desktop" && cmd.exe /c start "" /D . "My App.exe" &',
)
OTHER_JOBS = (
    "taskkill.exe /F /PID 4242",
    "tasklist.exe | grep chart.exe",
    "cp notes.pdf /mnt/c/Users/ana/Desktop/",
    "cp build/chart.exe dist/",
    "cp /mnt/c/Users/ana/Desktop/setup.exe .",
    "ls -la /mnt/c/Users/ana/Desktop/chart.exe",
    "rm /mnt/c/Users/ana/Desktop/chart.exe",
    "cmd.exe /c start https://example.com",
    "cmd.exe /c start report.html",
    "cmd.exe /c dir chart.exe",
    "cmd.exe /c echo %USERNAME%",
)


@pytest.fixture(params=["cards", "no cards"])
def deploy(request, project):
    """The function's id."""
    files = own_functions()
    if request.param == "no cards":
        files = {path: text for path, text in files.items() if not path.endswith(".md")}
    project.write(files)
    return next(each for each in project.functions() if each.startswith(DEPLOY[:20]))


def test_other_flags_names_and_quoted_paths(deploy, hint):
    assert [command for command in RESPELT if hint(command) != deploy] == []


def test_the_same_programs_at_other_jobs(deploy, hint):
    assert [command for command in OTHER_JOBS if hint(command)] == []
