import pytest

from fn_registry.core.tree import Tree
from fn_registry.languages.shared import reach
from fn_registry.sources import discovery
from tests.languages import workspaces


@pytest.mark.parametrize("lang", workspaces.CASES)
def test_an_import_is_spelt_as_the_repository_spells_it(project, lang):
    assert workspaces.printed_lines(project, lang) == workspaces.CASES[lang][1]


def test_a_page_names_a_function_by_its_workspace_or_alias(project):
    usage = {f.symbol: f.usage for f in project.write(workspaces.TYPESCRIPT).functions().values()}
    specifiers = [usage[name].split('"')[1] for name in ("slug", "hidden", "cn", "log")]
    assert specifiers == [
        "@shop/text",
        "./packages/text/src/slug.js",
        "@/lib/utils",
        "./apps/api/src/log.ts",
    ]


def test_a_changed_export_respells_the_import(project):
    project.write(workspaces.TYPESCRIPT).refresh()
    project.write({"packages/text/src/index.ts": 'export * from "./slug.js"\n'})
    assert project.functions()["hidden_ts_packages_text_src"].usage.endswith('"@shop/text"')


def test_go_that_does_not_build_is_not_offered(project):
    usages = {each.name: each.usage for each in project.write(workspaces.GO).functions().values()}
    assert usages.keys().isdisjoint(("tool", "old"))
    assert usages["gen"] == "go run -C app ./gen.go"
    assert usages["alone"] == "GOWORK=off go run -C alone ."


@pytest.mark.parametrize(
    ("files", "path", "line"),
    [
        (
            {
                "a/src/main/kotlin/x/A.kt": "package x\nfun slug() {}\n",
                "a/build.gradle.kts": "",
                "b/build.gradle.kts": "",
            },
            "b/src/main/kotlin/y/B.kt",
            "import x.slug // first add a to b/build.gradle.kts",
        ),
        (
            {
                "A/A.cs": "namespace X { public class A { public static void slug() {} } }",
                "A/A.csproj": "",
                "B/B.csproj": "",
            },
            "B/B.cs",
            "using X; // first add a reference to A.csproj in B/B.csproj",
        ),
        (
            {
                "A/A.cs": "namespace X { public class A { public static void slug() {} } }",
                "A/A.csproj": "",
                "B/B.csproj": '<ProjectReference Include="..\\C\\C.csproj" />',
                "C/C.csproj": '<ProjectReference Include="../A/A.csproj" />',
                "B/B.cs": "namespace X.Web;\n",
            },
            "B/B.cs",
            "// same namespace: call A.slug, with no using",
        ),
        (
            {
                "a/src/main/kotlin/x/A.kt": "package x\nfun slug() {}\n",
                "a/build.gradle.kts": "",
                "b/build.gradle.kts": "",
                "b/src/main/kotlin/y/C.kt": "import x.other\n",
            },
            "b/src/main/kotlin/y/B.kt",
            "import x.slug",
        ),
        (
            {"a.php": "<?php namespace X; function slug() {}", "b.php": "<?php namespace X;"},
            "b.php",
            "require_once __DIR__ . '/a.php';",
        ),
        (
            {"lib/shop/a.rb": "def A.slug; end\n", "lib/shop.rb": 'autoload :A, "shop/a"\n'},
            "lib/shop/b.rb",
            "# autoloaded: call A.slug, with no require",
        ),
        (
            {"a.c": "int slug() {}\n", "a.h": "int slug();\n"},
            "a.h",
            "// declared in this file: call slug",
        ),
        (
            {
                "package.json": '{"name": "shop"}',
                "site/package.json": '{"name": "site"}',
                "site/a.ts": "export function slug() {}",
                "tools/c.ts": 'import { pad } from "../site/a.js"',
            },
            "tools/b.ts",
            'import { slug } from "../site/a.js"',
        ),
        (
            {"inc/a.php": "<?php function slug() {}"},
            "web/b.php",
            "require_once __DIR__ . '/../inc/a.php';",
        ),
        (
            {"lib/shop/a.rb": "def slug; end\n", "lib/shop.rb": 'require_relative "shop/a"\n'},
            "lib/shop/b.rb",
            'require_relative "a"',
        ),
        (
            {"app/models/a.rb": "class A\ndef self.slug; end\nend", "config/application.rb": ""},
            "app/jobs/b.rb",
            "# autoloaded: call A.slug, with no require",
        ),
        (
            {"package.json": "{", "tsconfig.json": "[]", "a.ts": "export function slug() {}"},
            "b.ts",
            'import { slug } from "./a"',
        ),
    ],
)
def test_the_line_in_other_layouts(project, files, path, line):
    [slug] = (f for f in project.write(files).functions().values() if f.symbol.endswith("slug"))
    assert workspaces.invocation.in_file(slug, path, project.repo) == line


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("A.java", "class A { static void free() {} void bound() {} }"),
        ("A.kt", "object A {\nfun free() {}\n}\nclass B {\nfun bound() {}\n}\n"),
        ("a.rb", "class A\n  def self.free; end\n  def bound; end\nend\n"),
    ],
)
def test_a_static_method_needs_no_object(project, path, text):
    found = discovery.read(Tree(project.write({path: text}).repo, [path]), path, [], unlisted=True)
    assert [each.symbol[2:] for each in found if reach.needs_an_object(each)] == ["bound"]


def test_a_rust_method_goes_where_its_type_does(project):
    files = {
        "Cargo.toml": '[package]\nname = "shop"\n',
        "src/lib.rs": "pub mod cart;\nmod web;\n",
        "src/cart/mod.rs": "mod sums;\npub struct Cart;\n",
        "src/cart/sums.rs": "impl super::Cart {\n    /// Sums it.\n    pub fn total(&self) {}\n}\n",
    }
    [total] = project.write(files).functions().values()
    assert reach.can_use(total, "src/web.rs", project.repo)
