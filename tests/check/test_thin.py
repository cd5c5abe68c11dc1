import pytest

from fn_registry.match.code import thin
from tests.check.test_findings import pairs


def have_nothing_to_share(body, other, suffix=""):
    return thin.have_nothing_to_share(
        body, other, f"a.{suffix or ('java' if '{' in body else 'py')}"
    )


@pytest.mark.parametrize(
    ("suffix", "body"),
    [
        ("java", "{ notNull(width); this.width = width; return this; }"),
        ("cs", "{\nreturn ShowHeader(table, false);\n}"),
        ("cs", "=> ledger.Close(reason);"),
        (
            "cs",
            "{\nArgumentNullException.ThrowIfNull(cart);\nreturn cart.OnEmpty(() => fallback);\n}",
        ),
        ("cs", "{\nif (key == null) {\nthrow new NullKey(nameof(key));\n}\nrows.Drop(key);\n}"),
        (
            "kt",
            '= apply {\nrequire(rate in 0.0..1.0) { "out of (range" }\nextras[rateKey] = rate\n}',
        ),
        (
            "cpp",
            "{\nva_list rest;\nva_start(rest, format);\n::Report(format, rest);\nva_end(rest);\n}",
        ),
        ("c", "{\nreturn scan_all (count,\n(char*)names, &found);\n}"),
        ("php", "{\n\\assert($this->cart instanceof Cart);\nreturn $this->cart;\n}"),
        ("py", "return await self.client.send(message)"),
        ("go", "{\nreturn s.store.Load(key)\n}"),
        ("kt", "{\nreturn Client(this)\n}"),
        ("rb", "@store.load(key)"),
        ("rs", "{\nself.store.load(&key)\n}"),
        ("ts", "{\nreturn this.store.load<Row>(key);\n}"),
    ],
)
def test_a_value_that_is_only_passed_on(suffix, body):
    assert have_nothing_to_share(body, body, suffix)


@pytest.mark.parametrize(
    "body",
    [
        "",
        "return text.strip().lower()",
        "return price * quantity",
        "rows = load(path)\nreturn first(rows)",
        "return join(root, basename(path))",
        '{\nif (value == null) throw new Error("missing");\nreturn value;\n}',
        "{\nif (!isOpen(cart)) throw closed;\nsend(cart);\n}",
        "found = fetch(url)\nassert found.ok\nassert found.body",
        "assert a.ok\nassert a.body\nassert a.head\nclose(a)",
        "checkout(branch)\npull(remote)",
        'return os.getenv("SHOP_HOST", "localhost")',
        "return Cart(owner=owner, items=None)",
        "return round(amount, 2)",
        "return retry(call, MAX_TRIES)",
        f"return mix({'a::b, ' * 70}a + b);",
    ],
)
def test_logic_checks_and_constants_are_worth_sharing(body):
    assert not have_nothing_to_share(body, body)


@pytest.mark.parametrize(("one", "other"), [("0", "1"), ('"long"', '"short"')])
def test_two_callers_that_fix_other_constants_share_their_code_already(one, other):
    assert have_nothing_to_share(f"return scan(names, {one})", f"return scan(names, {other})")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('return User(name="ann", role=role)', 'return User(role="guest", name="bob")'),
        ("return is_on_path(tool)", "path = shutil.which(tool)\nreturn path is not None"),
    ],
)
def test_a_call_may_still_be_written_again(one, other):
    assert not have_nothing_to_share(one, other)


def test_a_setter_is_not_repeated_by_one_that_does_more():
    more = "{\nthis.style = style;\nif (style.isWide()) {\nredraw(style.width() + 1);\n}\n}"
    assert have_nothing_to_share("{\nthis.style = style;\n}", more)
    assert have_nothing_to_share(more, "{\nthis.style = style;\n}")


def test_the_same_option_of_two_builders_is_no_finding(shop):
    builder = """class {}Builder {{
  fun settlementPercent(settlementPercent: Double) = apply {{
    require(settlementPercent in 0.0..1.0) {{ "settlement must lie between zero and one" }}
    this.settlementPercent = {}
  }}
}}
"""
    plain, computed = "settlementPercent", "roundHalfEven(settlementPercent * HUNDRED) / HUNDRED"
    for value, findings in ((plain, 0), (computed, 1)):
        shop.write({"app/Order.kt": builder.format("Order", value), "app/Refund.kt": ""}).commit()
        assert len(pairs(shop, {"app/Refund.kt": builder.format("Refund", value)})) == findings
