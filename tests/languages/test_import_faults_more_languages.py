"""Import lines for C, C++, Ruby, PHP, Java, Kotlin and C#: one that works, or none."""

import pytest

from fn_registry.languages.jvm import source_sets
from fn_registry.languages.shared import reach
from tests.agent import Agent
from tests.languages import layouts
from tests.languages.layouts import LAYOUTS, Layout
from tests.support import card


@pytest.mark.parametrize(
    ("lang", "name"), [(lang, name) for lang, named in LAYOUTS.items() for name in named]
)
def test_the_line_in_a_finding(project, lang, name):
    layout = LAYOUTS[lang][name]
    finding = layout.finding(project)
    assert finding["existing"][0]["usage"] == layout.line
    assert ("cannot be reached" in finding["advice"]) == (not layout.line)


@pytest.mark.parametrize(
    "layout",
    [
        layouts.CSHARP["a project to add, in the same namespace"],
        Layout(
            layouts.JAVA["a project to add"].files
            | {layouts.CALLER: layouts.WEB_JAVA.replace("web", "text")},
            f"// same package: call Slugs.slug, with no import {layouts.ADD_TEXT}",
        ),
    ],
    ids=["csharp", "java"],
)
def test_the_first_step_is_told_where_no_import_is_needed(project, layout):
    finding = layout.finding(project)
    assert finding["existing"][0]["usage"] == layout.line
    assert layout.line.rpartition("// ")[2] in finding["advice"]


@pytest.mark.parametrize(
    ("layout", "name"),
    [
        (layouts.C["a namespace"], "shop::text::slug"),
        (layouts.RUBY["a module in a gem"], "Shop::Text.slug"),
        (layouts.RUBY["an autoloaded module"], "Shop::Text.slug"),
        (layouts.PHP["a class under PSR-4"], "Slugs::slug"),
        (layouts.JAVA["a name that is taken"], "shop.text.Slugs.slug"),
    ],
    ids=["cpp", "ruby", "autoloaded", "php", "java"],
)
def test_the_advice_has_the_name_to_call(project, layout, name):
    assert layout.finding(project)["advice"].startswith(f"Call `{name}` instead")


@pytest.mark.parametrize(
    ("layout", "usage"),
    [
        (layouts.RUBY["a lib that is no gem's"], 'require "./tools/lib/text"'),
        (layouts.RUBY["a module in a gem"], 'require "shop/text"'),
        (
            layouts.PHP["a function under PSR-4"],
            f"require_once 'src/Text/slug.php'; {layouts.USE_FUNCTION}",
        ),
        (layouts.PHP["a function under files"], layouts.USE_FUNCTION),
        (layouts.PHP["a class under PSR-4"], layouts.USE_CLASS),
    ],
)
def test_the_line_that_is_shown(project, layout, usage):
    found = layout.finding(project)["existing"][0]["id"]
    assert project.fn_json("show", found)["usage"] == usage


@pytest.mark.parametrize(
    ("layout", "manifest", "usage"),
    [
        (
            layouts.RUBY["a lib that is no gem's"],
            {"tools/a.gemspec": layouts.gemspec("a")},
            'require "text"',
        ),
        (layouts.PHP["a class under PSR-4"], {"composer.json": "[]"}, "require_once"),
    ],
)
def test_a_changed_manifest_respells_the_line(project, layout, manifest, usage):
    found = layout.finding(project)["existing"][0]["id"]
    assert not project.fn_json("show", found)["usage"].startswith(usage)
    assert project.write(manifest).fn_json("show", found)["usage"].startswith(usage)


@pytest.mark.parametrize(
    "layout",
    [layouts.KOTLIN["two packages in one folder"], layouts.JAVA["a name that is taken"]],
    ids=["package", "name"],
)
def test_the_line_in_a_hint_for_a_file_not_yet_written(project, layout):
    layout.finding(project)
    copy = project.read(layout.caller)
    (project.root / layout.caller).unlink()
    project.fn("init")
    assert f"Import: {layout.line}\n" in Agent(project).write(layout.caller, copy)


def test_a_card_does_not_offer_cpp_to_c(project):
    stem = "functions/text/width"
    files = {f"{stem}.md": card(name="width", lang="cpp"), f"{stem}.hpp": "const int width = 4;\n"}
    [width] = project.write(files).functions().values()
    assert [reach.can_use(width, path, project.repo) for path in ("a.c", "a.cc")] == [False, True]


def test_no_line_is_given_into_a_namespace_that_a_macro_opens(project):
    header = "SHOP_BEGIN_NAMESPACE\ninline SLUG\nSHOP_END_NAMESPACE\n"
    finding = Layout({"text.hpp": header, "a.cpp": layouts.PLAIN}, "").finding(project)
    assert (finding["existing"][0]["usage"], finding["advice"]) == ("", "Call `slug` instead.")


@pytest.mark.parametrize(
    ("own", "theirs", "build", "expected"),
    [
        ("iosArm64Main", "iosMain", "", True),
        ("iosMain", "appleMain", "", True),
        ("linuxX64Test", "nativeMain", "", True),
        ("wasmJsMain", "webMain", "", True),
        ("androidUnitTest", "androidMain", "", True),
        ("jvmTest", "commonTest", "", True),
        ("debug", "main", "", True),
        ("nativeMain", "iosMain", "", False),
        ("androidMain", "nativeMain", "", False),
        ("commonTest", "jvmMain", "", False),
        ("jvmMain", "commonTest", "", False),
        ("jvmMain", "sharedMain", "", False),
        ("jvmMain", "sharedMain", "val jvmMain by getting {\n dependsOn(sharedMain)\n}", True),
        ("jvmTest", "sharedMain", "jvmMain { dependsOn(aMain); dependsOn(sharedMain) }", True),
        ("sharedMain", "jvmMain", "jvmMain.get().dependsOn(sharedMain)", False),
    ],
)
def test_which_source_set_sees_which(own, theirs, build, expected):
    assert source_sets.sees(own, theirs, build, is_same_project=True) == expected
