"""A command that only looks is not sent to a function that starts there and goes on."""

import pytest

from tests.support import card

FUNCTIONS = {
    "show_failed_run": (
        "Shows the log of the latest failed CI run of a branch.",
        'run=$(gh run list --branch "$1" --status failure --limit 1 --json databaseId'
        " --jq '.[0].databaseId')\n"
        'gh run view "$run" --log-failed | tail -n 50',
    ),
    "fetch_latest_release": (
        "Downloads the assets of the latest release.",
        'tag=$(gh api "repos/$1/releases/latest" --jq .tag_name)\n'
        'gh release download "$tag" --repo "$1"',
    ),
    "tail_pod_logs": (
        "Follows the logs of an app's first pod.",
        'pod=$(kubectl get pods -n "$1" -l "app=$2" -o jsonpath="{.items[0].metadata.name}")\n'
        'kubectl logs -n "$1" --follow "$pod"',
    ),
    "wait_for_port": (
        "Waits until a port is open.",
        'until nc -z -w 1 "$1" "$2"; do sleep 1; done',
    ),
}
FAILED = "gh run list --branch main --status failure --limit 1 --json databaseId"
POD = 'kubectl get pods -n shop -l app=web -o jsonpath="{.items[0].metadata.name}"'
LOOKS = (
    FAILED,
    f"{FAILED},status,conclusion,name,headBranch | jq '.[0]'",
    f"{FAILED} > /tmp/runs.json",
    f"npm test && sleep 30 && {FAILED}",
    f"{FAILED} | python3 -c 'import json, sys; print(json.load(sys.stdin))'",
    "gh api repos/a/b/releases/latest --jq .tag_name",
    POD,
    'nc -z -w3 localhost 5432 && echo "PORT OPEN"',
)


@pytest.fixture(autouse=True, params=["cards", "no cards"])
def registry(request, project):
    for name, (purpose, body) in FUNCTIONS.items():
        stem = f"functions/ops/{name}"
        project.write({f"{stem}.sh": f"# {purpose}\n{name}() {{\n{body}\n}}\n"})
        if request.param == "cards":
            project.write({f"{stem}.md": card(name, "bash", "ops", purpose)})


def test_the_first_look_gets_no_hint(hint):
    assert [command for command in LOOKS if hint(command)] == []


def test_the_whole_job_does(hint):
    jobs = {
        f"gh run view $({FAILED} --jq '.[0].databaseId') --log-failed": "show_failed_run",
        f"kubectl logs -n shop --follow $({POD})": "tail_pod_logs",
        "until nc -z -w 2 localhost 5432; do sleep 2; done": "wait_for_port",
    }
    assert {command: str(hint(command)).partition("_bash")[0] for command in jobs} == jobs
