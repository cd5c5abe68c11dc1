from fn_registry.match import uses
from fn_registry.shell import parser
from fn_registry.store.reader import Index

FILES = {
    "go/Makefile": "lint:\n\tvet\n",
    "package.json": '{"scripts": {"test": "x"}}',
    "scripts/x.sh": "ls\n",
    "lib.sh": "f() { :; }\n",
    "tool.py": "if __name__ == '__main__':\n    print(1)\n",
    "m.py": "def get(): ...\n",
}
COMMANDS = {
    "cd go && make lint": ["lint"],
    "make lint": [],
    "pnpm test": ["test"],
    "bash scripts/x.sh": ["x"],
    "cat scripts/x.sh": [],
    "uv run -p 3.12 tool.py": ["tool"],
    "(cd go && ls); make lint": [],
    "source lib.sh && f": ["f"],
    'python -c "from m import get"': ["get"],
    'python -c "x.get(1)"': [],
    "/any/fn run lint": ["lint"],
}


def test_native_calls_are_uses(project):
    project.write(FILES).fn("index")
    with Index.of(project.repo) as index:
        found = {
            text: [entry.name for entry in uses.in_commands(index, parser.commands(text), "")]
            for text in COMMANDS
        }
    assert found == COMMANDS
