import pytest

from tests.support import card

DEPLOY = "deploy_cpp_exe_to_windows_bash_infra"
NOTES = """
Say what you would type, and it names the function:

```sh
look_up_command "taskkill registry_dashboard.exe"
```

Programs such as `taskkill` or a name that ends in `exe` mark a command as shell.
"""


def test_stopwords_alone_find_nothing(project):
    project.write({"a.py": 'def get_file(name):\n    """Gets a file from the set."""\n'})
    for query in ("get set file", "Get the file."):
        assert "no significant tokens" in project.fn("match", query, status=1).stderr
    assert project.fn_json("match", "get_file")["top"][0]["id"] == "get_file_py_root"


def test_a_card_that_quotes_a_command_comes_after_the_function_that_runs_it(installed):
    about = "Names the functions of the registry that cover a command."
    quoting = card("look_up_command", "go", "infra", about, notes=NOTES)
    installed.write({"functions/infra/look_up_command.md": quoting})
    assert installed.fn_json("match", "taskkill registry_dashboard.exe")["top"][0]["id"] == DEPLOY


EVERYDAY = {
    "web/time.ts": """export function formatRelative(date: Date): string {
  const passed = Date.now() - date.getTime();
  return new Intl.RelativeTimeFormat("en").format(-passed, "second");
}

export function longestLine(lines: string[]): number {
  const widths = lines.map((line) => line.length);
  return Math.max(...widths);
}
""",
    "ops/tools.py": """def has_command(name):
    place = shutil.which(name)
    return place is not None


def open_database(path):
    handle = sqlite3.Connection(path)
    return handle


def upsert_customer(row):
    customers[row.id] = row
    return row


def read_wal(file):
    size = file.read(4)
    return file.read(size)


def avg_qty(orders):
    sold = [order.units for order in orders]
    return sum(sold) / len(sold)


def clean_user_name(text):
    text = text.strip()
    return text.casefold()
""",
}


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("how long ago", "formatRelative"),
        ("is a program installed", "has_command"),
        ("is the docker program installed", "has_command"),
        ("connect to the db", "open_database"),
        ("add or replace a customer", "upsert_customer"),
        ("the average quantity", "avg_qty"),
        ("the write-ahead log", "read_wal"),
        ("tidy a username", "clean_user_name"),
        ("trunacte a lable", "truncateLabel"),  # swapped letters
        ("the warehose report", "write_warehouse_report"),  # a lost one
        ("the restock threshhold", "Shelf._restock_threshold"),  # one too many
        ("the databese", "open_database"),  # a wrong one
        ("is a progam installed", "has_command"),  # in a word that only a phrase has
    ],
)
def test_everyday_wording_and_slips_find_the_helper(shop, found, query, wanted):
    shop.write(EVERYDAY)
    assert found(query)[:1] == [wanted]


def test_only_a_word_that_nothing_has_is_corrected(shop):
    def corrected(text):
        return shop.fn_json("match", "--explain", text)["explain"].get("corrected")

    assert corrected("the Trunacte of a label") == {"trunacte": "truncat"}
    assert corrected("mask a cart number") is None  # too short to be taken for `card`
    shop.write({"shop/odd.py": "def trunacte(text):\n    return text\n"})
    assert corrected("the trunacte of a label") is None


def test_what_cannot_be_called_comes_after_what_can(shop, found):
    shop.write(
        {
            "web/page.ts": """export function drawPage(day: Date) {
  function formatDate(date: Date) {
    const text = date.toISOString();
    return text.slice(0, 10);
  }
  return formatDate(day);
}
""",
            "web/dates.ts": """export function formatDateForLocale(when: Date, locale: string) {
  const options = { dateStyle: "medium" };
  return when.toLocaleDateString(locale, options);
}
""",
            "tests/dates.py": "def format_date(date):\n    text = str(date)\n    return text\n",
        }
    )
    assert found("format a date")[0] == "formatDateForLocale"
    assert found("pluralize a noun")[0].endswith("pluralizeNoun")  # nothing else does that
    assert found("format a date in a test")[0] == "format_date"
