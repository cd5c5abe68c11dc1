import pytest

from fn_registry import languages
from fn_registry.languages.shared import invocation, reach

SOURCE = """\
use std::fmt::{self, Display};

/// Makes a slug.
#[inline]
pub fn slug<T: Display>(
    title: T,
) -> String { String::new() }
pub(crate) fn pad() {}
fn trim() { fn inner() {} }
#[deprecated(note = "use `slug` instead")]
pub fn old() {}
pub struct Cart;
impl Cart {
    /// Sums it.
    pub fn total(&self) -> u32 { 0 }
    pub fn plain(&self) {}
}
impl fmt::Display for Cart {
    /// Shows it.
    fn fmt(&self) {}
}
#[cfg(test)]
mod tests {
    pub fn sample() {}
    #[tokio::test]
    async fn works() {}
}
"""
CRATES = {
    "text/Cargo.toml": '[package]\nname = "shop-text"\nedition = "2021"\n',
    "text/src/lib.rs": (
        "pub mod open;\nmod inner;\npub use inner::{shown};\n#[cfg(test)]\nmod kit;\n"
    ),
    "text/src/open/mod.rs": "mod deep;\npub fn slug() {}\npub(crate) fn pad() {}\n",
    "text/src/open/deep.rs": "pub fn sunk() {}\n",
    "text/src/inner.rs": "pub fn shown() {}\npub fn kept() {}\nfn own() {}\n",
    "text/src/kit.rs": "pub fn sample() {}\n",
    "text/src/main.rs": "mod cli;\nfn main() {}\n",
    "text/src/cli.rs": "pub fn ask() {}\n",
    "web/Cargo.toml": '[package]\nname = "web"\nedition = "2021"\n',
    "app/Cargo.toml": (
        '[package]\nname = "app"\nedition = "2021"\n[dependencies]\nshop-text.path = "../text"\n'
    ),
}


def test_what_is_listed(read):
    found = read("src/text.rs", SOURCE)
    assert list(found) == ["slug", "pad", "old", "Cart.total"]
    slug, total = found["slug"], found["Cart.total"]
    assert (slug.signature, slug.description, slug.line) == (
        "fn slug<T: Display>(title: T) -> String",
        "Makes a slug.",
        5,
    )
    assert slug.body.startswith("use std::fmt::{self, Display};")
    assert (total.signature, total.native) == (
        "fn Cart::total(&self) -> u32",
        "use crate::text::Cart;",
    )
    assert (found["old"].deprecated, found["old"].replaced_by) == (True, "slug")


def test_the_rest_is_defined_all_the_same():
    found = {each.symbol: each for each in languages.parse("a.rs", SOURCE).definitions}
    visibilities = [found[name].visibility for name in ("slug", "pad", "trim", "trim.inner")]
    assert visibilities == ["public", "package", "private", "local"]
    assert found["Cart.fmt"].overrides and not found["Cart.plain"].overrides
    assert found["sample"].is_test_helper and found["works"].is_test_case


@pytest.mark.parametrize(
    ("symbol", "path", "line"),
    [
        ("slug", "text/src/inner.rs", "use crate::open::slug;"),
        ("slug", "text/src/cli.rs", "use shop_text::open::slug;"),
        ("slug", "app/src/main.rs", "use shop_text::open::slug;"),
        (
            "slug",
            "web/src/lib.rs",
            "use shop_text::open::slug; // first add shop-text to web/Cargo.toml",
        ),
        ("shown", "app/src/main.rs", "use shop_text::shown;"),
        ("kept", "text/src/open/new.rs", "use crate::inner::kept;"),
        ("kept", "app/src/main.rs", None),
        ("pad", "text/src/cli.rs", None),
        ("sunk", "text/src/open/new.rs", "use crate::open::deep::sunk;"),
        ("sunk", "text/src/inner.rs", None),
        ("ask", "text/src/main.rs", "use crate::cli::ask;"),
        ("ask", "text/src/inner.rs", None),
    ],
)
def test_the_use_line_and_who_may_write_it(project, symbol, path, line):
    found = {each.symbol: each for each in project.write(CRATES).functions().values()}
    assert "sample" not in found and "own" not in found
    can_use = reach.can_use(found[symbol], path, project.repo)
    assert (invocation.in_file(found[symbol], path, project.repo) if can_use else None) == line
