import pytest

from tests.support import card

TASKS = {
    "justfile": "format:\n    uv run ruff format\n",
    "Makefile": "test: ## Run the tests\n\tpytest\n",
    "go/Makefile": "lint: ## Lint\n\tgolangci-lint run ./...\n",
}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("kubectl get pods", True),
        ("cd /tmp && sudo kubectl -n shop get pods -o wide | head", True),
        ("ls logs", True),
        ("kubectl get nodes", False),
        ("echo kubectl get pods", False),
        ("fn run show_pods_bash_ops && kubectl get pods", False),
    ],
)
def test_replaces_holds_wherever_its_words_are_run(project, hint, command, expected):
    fields = {"description": "Shows what runs.", "replaces": "[kubectl get pods, ls logs]"}
    project.write({"functions/ops/show_pods.md": card("show_pods", "bash", "ops", **fields)})
    assert hint(command) == ("show_pods_bash_ops" if expected else None)


@pytest.mark.parametrize(
    ("command", "usage"),
    [
        ("uv run ruff format", "just format"),
        ("pytest -q 2>&1 | tail -5", "make test"),
        ("cd go && golangci-lint run ./...", "make -C go lint"),
        ("golangci-lint run ./...", None),
        ("uv run ruff format src/one.py", None),
        ("pytest tests/test_one.py -x -k slow", None),
        ("make test", None),
    ],
)
def test_a_thin_wrapper_is_only_for_the_same_job(project, hint, command, usage):
    usages = {key: each.usage for key, each in project.write(TASKS).functions().items()}
    assert usages.get(hint(command)) == usage


def test_find_acts_when_it_deletes(project, hint):
    body = 'find "$1" -type f -name "$2" -mtime +"$3" -delete'
    project.write({"lib/logs.sh": f"# Deletes old files.\ndelete_old_files() {{\n{body}\n}}\n"})
    assert hint("find /var/log/shop -type f -name '*.log' -mtime +30 -delete")
    assert hint("find /var/log/shop -type f -name '*.log' -mtime +30") is None


def test_a_first_step_that_only_lists_is_no_rewrite(project, hint):
    body = 'redis-cli --scan --pattern "$1" | xargs redis-cli UNLINK'
    project.write({"lib/redis.sh": f"# Purges redis keys.\npurge_redis_keys() {{\n{body}\n}}\n"})
    assert hint("redis-cli --scan --pattern 'cart:*' | xargs redis-cli UNLINK")
    assert hint("redis-cli --scan --pattern 'cart:*'") is None


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("hub api pulls/12/notes -f body='see a/b'", True),
        ("n=7; hub api -f body=x pulls/$n/notes?page=2", True),
        ("hub api pulls/12/notes/3 -f body=x", False),
        ("hub api pulls/12/old/notes -f body=x", False),
        ("hub api pulls/12/notes -f title=x", False),
    ],
)
def test_replaces_can_leave_part_of_a_word_open(project, hint, command, expected):
    fields = {"description": "Answers.", "replaces": "['hub api pulls/${n}/notes -f body=$*']"}
    project.write({"functions/ops/send_reply.md": card("send_reply", "bash", "ops", **fields)})
    assert hint(command) == ("send_reply_bash_ops" if expected else None)


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        ("pulls/12/reviews --jq .body", True),
        ("pulls/12/comments", False),
        ("pulls/12/reviews/7", False),
        ("pulls/12/reviews -f event=APPROVE", False),
    ],
)
def test_a_call_of_an_api_is_hinted_only_for_the_same_request(project, hint, request_, expected):
    source = 'list_reviews() {\n  gh api "repos/acme/webshop/pulls/$1/reviews"\n}\n'
    listed = "gh api repos/acme/webshop/pulls/$pull/reviews"
    text = card("list_reviews", "bash", "gh", "List reviews.", tags="[gh]", replaces=listed)
    project.write({"functions/gh/list_reviews.md": text, "functions/gh/list_reviews.sh": source})
    assert bool(hint(f"gh api repos/acme/webshop/{request_}")) == expected
