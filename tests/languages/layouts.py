"""Repositories in which one file repeats `slug`, each with the line that the file should get.

`SLUG` stands for the function. In the last file, `COPY` stands for its copy or for a call of it,
and `LINE` for the place of the import.
"""

from dataclasses import dataclass, field

_LOOP = """{
    int total = 7;
    for (int step = 0; step < limit; step++) {
        if (step % 3 == 1 && total < 4096) { total = total * 31 + step; }
        else if (step % 5 == 2) { total = total / 17 - limit; }
        else { total = total + 211 * step; }
    }
    while (total > 9973) { total = total - 9973; }
    return total * 13 + limit;
}"""
_KOTLIN = (
    _LOOP.replace("int total", "var total").replace(";\n", "\n").replace("; }", " }")
).replace("int step = 0; step < limit; step++", "step in 0 until limit")
_PHP = _LOOP.replace("int ", "").replace("total", "$total").replace("step", "$step")
_RUBY = """
  total = 7
  limit.times do |step|
    if step % 3 == 1 && total < 4096 then total = total * 31 + step
    elsif step % 5 == 2 then total = total / 17 - limit
    else total = total + 211 * step
    end
  end
  total -= 9973 while total > 9973
  total * 13 + limit
end"""
# By suffix: a function less its modifiers, and a call.
_CODE = {
    "c": (f"int NAME(int limit) {_LOOP}", "int main(void) { return CALL(3) == 0; }"),
    "java": (f"int NAME(int limit) {_LOOP}", "int mine() { return CALL(3); }"),
    "kt": (f"fun NAME(limit: Int): Int {_KOTLIN}", "fun mine() = CALL(3)"),
    "php": (f"function NAME($limit) {_PHP.replace('limit', '$limit')}", "CALL(3);"),
    "rb": (f"def NAME(limit){_RUBY}", "CALL(3)"),
}
_CODE |= {"cs": _CODE["java"], "cpp": _CODE["c"], "h": _CODE["c"]}


@dataclass
class Layout:
    files: dict
    line: str  # "" where the function is out of reach
    first: dict = field(default_factory=dict)  # the files after the step that a note asks for

    @property
    def caller(self):
        return list(self.files)[-1]

    def _filled(self, copy, line):
        function = _CODE[self.caller.rpartition(".")[2]][0]
        slug = function.replace("NAME", "slug")
        marks = {"SELF_SLUG": function.replace("NAME", "self.slug")}
        marks |= {"MEMBER_SLUG": function.replace("NAME", "Cart::slug")}
        marks |= {"SLUG": slug, "COPY": copy, "LINE": line}
        files = dict(self.files)
        for mark, code in marks.items():
            files = {path: text.replace(mark, code) for path, text in files.items()}
        return files

    def finding(self, project):
        """What `fn check` says of the copy, which is left in the work tree."""
        files = self._filled(_CODE[self.caller.rpartition(".")[2]][0].replace("NAME", "mine"), "")
        copy = {self.caller: files.pop(self.caller)}
        project.write(files).commit()
        [finding] = project.write(copy).fn_json("check", status=None)["findings"]
        return finding

    def calling(self, line, name):
        """The files once the copy has given way to a call."""
        call = _CODE[self.caller.rpartition(".")[2]][1].replace("CALL", name)
        return self._filled(call, line) | (self.first if " first " in line else {})


PLAIN = "LINE\nCOPY\n"
DECLARED = "int slug(int limit);\n"
DEFINED = '#include "text.h"\nSLUG\n'
GUARDED = '#ifdef __cplusplus\nextern "C" {\n#endif\n%s#ifdef __cplusplus\n}\n#endif\n'
INCLUDED = '#include "text.h"'


def _c(header, source, caller, line, **more):
    return Layout({"text.h": header, f"text.{source}": DEFINED, **more, caller: PLAIN}, line)


C = {
    "a namespace": Layout(
        {"text.hpp": "namespace shop::text {\ninline SLUG\n}\n", "a.cpp": PLAIN},
        '#include "text.hpp" // call shop::text::slug',
    ),
    "a namespace in the source too": Layout(
        {
            "text.h": f"namespace shop {{\n{DECLARED}}}\n",
            "text.cpp": '#include "text.h"\nnamespace shop {\nSLUG\n}\n',
            "a.cpp": PLAIN,
        },
        f"{INCLUDED} // call shop::slug",
    ),
    "a namespace that only the header states": Layout(
        {
            "text.h": f"namespace shop {{\nstruct Cart {{\n  static {DECLARED}}};\n}}\n",
            "text.cpp": '#include "text.h"\nusing namespace shop;\nMEMBER_SLUG\n',
            "a.cpp": PLAIN,
        },
        f"{INCLUDED} // call shop::Cart::slug",
    ),
    "a .hpp for C": Layout({"text.hpp": "inline SLUG\n", "a.c": PLAIN}, ""),
    "C++ in a .h for C": Layout(
        {"text.h": "#include <cstdint>\nstatic inline SLUG\n", "a.c": PLAIN}, ""
    ),
    "C++ in what a header includes": Layout(
        {
            "base.h": "int pad(int width = 2);\n",
            "text.h": '#include "base.h"\nstatic inline SLUG\n',
            "a.c": PLAIN,
        },
        "",
    ),
    "C++ linkage for C": _c(DECLARED, "cpp", "a.c", ""),
    "C linkage for C++": _c(DECLARED, "c", "a.cpp", ""),
    "a guard around other functions": _c(GUARDED % "int pad(void);\n" + DECLARED, "c", "a.cpp", ""),
    "a guard in a comment": _c(f'/* extern "C" {{ */\n{DECLARED}', "c", "a.cpp", ""),
    "a guard that C cannot read": _c(f'extern "C" {DECLARED}', "cpp", "a.c", ""),
    "a keyword of C++": _c(GUARDED % f"int pad(int new);\n{DECLARED}", "c", "a.cpp", ""),
    "a guard for C++": _c(GUARDED % DECLARED, "c", "a.cpp", INCLUDED),
    "a guard for C": _c(GUARDED % DECLARED, "cpp", "a.c", INCLUDED),
    "a guard in a macro": _c(
        f'#include "base.h"\nSHOP_API {DECLARED}',
        "c",
        "a.cpp",
        INCLUDED,
        **{
            "base.h": '#ifdef __cplusplus\n#define SHOP_API extern "C"\n'
            "#else\n#define SHOP_API\n#endif\n"
        },
    ),
    "C++ that only C++ sees": _c(
        GUARDED % DECLARED + "#ifdef __cplusplus\nnamespace shop {}\n#endif\n", "c", "a.c", INCLUDED
    ),
    "a guard for C, defined in a namespace": Layout(
        {
            "text.h": GUARDED % DECLARED,
            "text.cpp": '#include "text.h"\nnamespace shop {\nextern "C" SLUG\n}\n',
            "a.c": PLAIN,
        },
        INCLUDED,
    ),
    "C for C": _c(f"/* Not std::stoi. */\n{DECLARED}", "c", "a.c", INCLUDED),
    "C++ for C++": _c(DECLARED, "cpp", "a.cpp", INCLUDED),
    "an inline function for C++": Layout(
        {"text.h": "static inline SLUG\n", "a.cpp": PLAIN}, INCLUDED
    ),
    "a header that the caller wraps": Layout(
        {
            "text.h": DECLARED,
            "text.c": DEFINED,
            "a.cpp": f'extern "C" {{\n{INCLUDED}\n}}\n{PLAIN}',
        },
        "// already included: call slug",
    ),
    "a namesake of a system header": Layout(
        {"util/time.h": "static inline SLUG\n", "b.c": "#include <time.h>\n", "a.c": PLAIN},
        '#include "util/time.h"',
    ),
    "a namesake beside the caller": Layout(
        {"x/text.h": "static inline SLUG\n", "y/text.h": "", "y/b.c": INCLUDED, "y/a.c": PLAIN},
        '#include "../x/text.h"',
    ),
}

TEXT_RB = "module Shop\n  module Text\nSELF_SLUG\n  end\nend\n"
CALL_RB = " # call Shop::Text.slug"


def gemspec(name, *needs, more=""):
    needed = "".join(f'  s.add_dependency "{other}"\n' for other in needs)
    about = f'  s.name = "{name}"\n  s.version = "1.0"\n  s.summary = s.author = "x"\n'
    return f"Gem::Specification.new do |s|\n{about}{needed}{more}end\n"


GEM = {"shop.gemspec": gemspec("shop"), "lib/shop/text.rb": TEXT_RB}
OTHER_GEM = {"text/text.gemspec": gemspec("text"), "text/lib/text.rb": "SLUG\n"}
RAILS = {"config/application.rb": ""}
RUBY = {
    "a module in a gem": Layout(GEM | {"lib/shop/a.rb": PLAIN}, f'require "shop/text"{CALL_RB}'),
    "a script beside a gem": Layout(
        GEM | {"scripts/a.rb": PLAIN}, f'require_relative "../lib/shop/text"{CALL_RB}'
    ),
    "a lib that is no gem's": Layout(
        {"tools/lib/text.rb": "SLUG\n", "tools/a.rb": PLAIN}, 'require_relative "lib/text"'
    ),
    "a namesake of a standard library": Layout(
        {"lib/json/text.rb": "SLUG\n", "lib/b.rb": 'require "json"\n', "lib/a.rb": PLAIN},
        'require_relative "json/text"',
    ),
    "other require_paths": Layout(
        {
            "shop.gemspec": gemspec("shop", more='  s.require_paths = ["src"]\n'),
            "lib/text.rb": "SLUG\n",
            "lib/a.rb": PLAIN,
        },
        'require_relative "text"',
    ),
    "a constant from the top": Layout(
        {"text.rb": "module Shop\n  class ::Text\nSELF_SLUG\n  end\nend\n", "a.rb": PLAIN},
        'require_relative "text"',
    ),
    "a private constant": Layout(
        {
            "text.rb": TEXT_RB.replace("\n  end\n", "\n  end\n  private_constant :Text\n"),
            "a.rb": PLAIN,
        },
        "",
    ),
    "an autoloaded module": Layout(
        GEM
        | {
            "lib/shop.rb": 'module Shop\n  autoload :Text, "shop/text"\nend\n',
            "lib/shop/a.rb": f'require "shop"\n{PLAIN}',
        },
        "# autoloaded: call Shop::Text.slug, with no require",
    ),
    "a function that no loader finds": Layout(
        RAILS | {"app/models/text.rb": "SLUG\n", "app/jobs/a.rb": PLAIN},
        'require_relative "../models/text"',
    ),
    "another app": Layout(
        {
            "web/config/application.rb": "",
            "web/lib/text.rb": "SLUG\n",
            "job/Gemfile": "",
            "job/a.rb": PLAIN,
        },
        "",
    ),
    "a gem to add": Layout(
        OTHER_GEM | {"job/Gemfile": "# context\n", "job/a.rb": PLAIN},
        'require "text" # first add text to job/Gemfile',
        {"job/Gemfile": 'gem "text", path: "../text"\n'},
    ),
    "a gem in the bundle": Layout(
        OTHER_GEM | {"job/Gemfile": 'gem "text", path: "../text"\n', "job/a.rb": PLAIN},
        'require "text"',
    ),
    "a gem that needs this one": Layout(
        OTHER_GEM
        | {
            "text/text.gemspec": gemspec("text", "middle"),
            "middle/middle.gemspec": gemspec("middle", "base"),
            "base/base.gemspec": gemspec("base"),
            "base/Gemfile": "gemspec\n",
            "base/lib/a.rb": PLAIN,
        },
        "",
    ),
}


def composer(name, *needs, autoload='"psr-4": {"Shop\\\\": "src/"}', kind="library"):
    needed = ", ".join(f'"shop/{other}": "*"' for other in needs)
    return (
        f'{{"name": "shop/{name}", "version": "1.0.0", "type": "{kind}", "require": {{{needed}}},'
        f' "autoload": {{{autoload}}},'
        ' "repositories": [{"type": "path", "url": "../*"}, {"packagist.org": false}]}'
    )


FUNCTION_PHP = "<?php\nnamespace Shop\\Text;\nSLUG\n"
CLASS_PHP = "<?php\nnamespace Shop\\Text;\nclass Slugs {\npublic static SLUG\n}\n"
WEB_PHP = f"<?php\nnamespace Shop\\Web;\n{PLAIN}"
USE_FUNCTION, USE_CLASS = "use function Shop\\Text\\slug;", "use Shop\\Text\\Slugs;"
PSR_4 = {"composer.json": composer("shop")}


def _packages(text, line, **more):
    files = {"text/composer.json": text, "text/src/Text/Slugs.php": CLASS_PHP}
    files |= {"web/composer.json": composer("web"), **more, "web/src/a.php": WEB_PHP}
    return Layout(files, line, {"web/composer.json": composer("web", "text")})


PHP = {
    "a function under PSR-4": Layout(
        PSR_4 | {"src/Text/slug.php": FUNCTION_PHP, "src/a.php": WEB_PHP},
        f"require_once __DIR__ . '/Text/slug.php'; {USE_FUNCTION}",
    ),
    "a function in the same namespace": Layout(
        PSR_4 | {"src/b.php": FUNCTION_PHP, "src/a.php": WEB_PHP.replace("Web", "Text")},
        "require_once __DIR__ . '/b.php';",
    ),
    "a function under files": Layout(
        {
            "composer.json": composer("shop", autoload='"files": ["./src/start.php"]'),
            "src/start.php": "<?php\nrequire __DIR__ . '/b.php';\n",
            "src/b.php": FUNCTION_PHP,
            "src/a.php": WEB_PHP,
        },
        USE_FUNCTION,
    ),
    "a class under PSR-4": Layout(
        PSR_4 | {"src/Text/Slugs.php": CLASS_PHP, "src/a.php": WEB_PHP}, USE_CLASS
    ),
    "a class in a class map": Layout(
        {
            "composer.json": composer("shop", autoload='"classmap": ["inc/"]'),
            "inc/b.php": CLASS_PHP,
            "a.php": WEB_PHP,
        },
        USE_CLASS,
    ),
    "a class in a file of another name": Layout(
        PSR_4 | {"src/Text/Other.php": CLASS_PHP, "src/a.php": WEB_PHP},
        f"require_once __DIR__ . '/Text/Other.php'; {USE_CLASS}",
    ),
    "no Composer": Layout(
        {"b.php": CLASS_PHP, "a.php": WEB_PHP}, f"require_once __DIR__ . '/b.php'; {USE_CLASS}"
    ),
    "a global class from a namespace": Layout(
        {"b.php": CLASS_PHP.replace("namespace Shop\\Text;", ""), "a.php": WEB_PHP},
        "require_once __DIR__ . '/b.php'; // call \\Slugs::slug, with no use",
    ),
    "a name that is taken": Layout(
        PSR_4 | {"src/Text/Slugs.php": CLASS_PHP, "src/a.php": WEB_PHP + "class Slugs {}\n"},
        "// call \\Shop\\Text\\Slugs::slug, with no use",
    ),
    "a package to add": _packages(
        composer("text"), f"{USE_CLASS} // first add shop/text to web/composer.json"
    ),
    "a package that another brings": _packages(
        composer("text"),
        USE_CLASS,
        **{
            "web/composer.json": composer("web", "middle"),
            "middle/composer.json": composer("middle", "text"),
        },
    ),
    "a package that needs this one": _packages(
        composer("text", "middle"), "", **{"middle/composer.json": composer("middle", "web")}
    ),
    "an app": _packages(composer("text", kind="project"), ""),
}

SLUGS_JAVA = "package shop.text;\npublic class Slugs {\npublic static SLUG\n}\n"
WEB_JAVA = "package shop.web;\nLINE\nclass A {\nstatic COPY\n}\n"
IMPORT_JAVA = "import shop.text.Slugs;"
SLUGS, CALLER = "text/src/main/java/shop/text/Slugs.java", "web/src/main/java/shop/web/A.java"


def _modules(text, web, line, **more):
    """Each is what a module-info.java has between its braces."""
    stated = {"text": text, "web": web, **more}
    files = {
        f"{name}/src/main/java/module-info.java": f"module {name} {{ {body} }}\n"
        for name, body in stated.items()
    }
    first = {"web/src/main/java/module-info.java": "module web { requires text; }\n"}
    return Layout(files | {SLUGS: SLUGS_JAVA, CALLER: WEB_JAVA}, line, first)


def _gradle(text, web, line, **more):
    files = {
        f"{name}/build.gradle": body for name, body in {"text": text, "web": web, **more}.items()
    }
    return Layout(files | {SLUGS: SLUGS_JAVA, CALLER: WEB_JAVA}, line)


def needs(project, how="implementation"):
    return f"dependencies {{\n  {how} project(':{project}')\n}}\n"


def pom(name, *needed, more="", scope="compile"):
    listed = "".join(
        f"<dependency><artifactId>{other}</artifactId><scope>{scope}</scope></dependency>"
        for other in needed
    )
    return (
        "<project><parent><artifactId>shop</artifactId></parent>"
        f"<artifactId>{name}</artifactId>{more}<dependencies>{listed}</dependencies></project>"
    )


def _maven(text, web, line, **more):
    files = {f"{name}/pom.xml": body for name, body in {"text": text, "web": web, **more}.items()}
    return Layout(files | {SLUGS: SLUGS_JAVA, CALLER: WEB_JAVA}, line)


ADD_TEXT = "// first add text to web/build.gradle"
JAVA = {
    "a package that is not exported": _modules("// exports shop.text;\n", "requires text;", ""),
    "a package exported to another": _modules(
        "exports shop.text to job;", "requires text;", "", job=""
    ),
    "a package exported to this one": _modules(
        "exports shop.text to job, web;", "requires text;", IMPORT_JAVA, job=""
    ),
    "a module to require": _modules(
        "exports shop.text;",
        "",
        f"{IMPORT_JAVA} // first add requires text to web/src/main/java/module-info.java",
    ),
    "a module that another passes on": _modules(
        "exports shop.text;", "requires job;", IMPORT_JAVA, job="requires transitive text;"
    ),
    "a module that needs this one": _modules("exports shop.text; requires web;", "", ""),
    "two packages in one folder": Layout(
        {"src/Slugs.java": SLUGS_JAVA, "src/A.java": WEB_JAVA}, IMPORT_JAVA
    ),
    "another package's own method": Layout(
        {"src/Slugs.java": SLUGS_JAVA.replace("public static", "static"), "src/A.java": WEB_JAVA},
        "",
    ),
    "the default package": Layout(
        {"src/Slugs.java": SLUGS_JAVA.partition("\n")[2], "src/A.java": WEB_JAVA}, ""
    ),
    "one package in two folders": Layout(
        {"a/Slugs.java": SLUGS_JAVA, "b/A.java": WEB_JAVA.replace("web", "text")},
        "// same package: call Slugs.slug, with no import",
    ),
    "a name that is taken": Layout(
        {"a/Slugs.java": SLUGS_JAVA, "b/Slugs.java": WEB_JAVA.replace("class A", "class Slugs")},
        "// its short name is taken: call shop.text.Slugs.slug, with no import",
    ),
    "one variant's code": Layout(
        {"web/src/debug/java/shop/text/Slugs.java": SLUGS_JAVA, CALLER: WEB_JAVA}, ""
    ),
    "a project to add": _gradle(
        "", "implementation 'org.other:text:1'", f"{IMPORT_JAVA} {ADD_TEXT}"
    ),
    "a project only for tests": _gradle(
        "", needs("text", "testImplementation"), f"{IMPORT_JAVA} {ADD_TEXT}"
    ),
    "a project that is needed": _gradle("", "implementation(projects.text)", IMPORT_JAVA),
    "a project that another passes on": _gradle(
        "", needs("job"), IMPORT_JAVA, job=needs("text", "api")
    ),
    "a project that needs this one": _gradle(needs("job"), "", "", job=needs("web")),
    "an application": _gradle("plugins {\n  id 'application'\n}\n", "", ""),
    "an application by convention": _gradle("plugins { id 'shop.application-base' }", "", ""),
    "a project of tests": Layout(
        {
            "shop-it/build.gradle": "",
            "shop-it/Slugs.java": SLUGS_JAVA,
            "web/build.gradle": "",
            CALLER: WEB_JAVA,
        },
        "",
    ),
    "an Android app": _gradle("plugins { alias(libs.plugins.android.application) }\n", "", ""),
    "an artifact to add": _maven(
        pom("shop-text"), pom("shop-web"), f"{IMPORT_JAVA} // first add shop-text to web/pom.xml"
    ),
    "an artifact that is needed": _maven(
        pom("shop-text"), pom("shop-web", "shop-text"), IMPORT_JAVA
    ),
    "an artifact that needs this one": _maven(
        pom("shop-text", "shop-job"), pom("shop-web"), "", job=pom("shop-job", "shop-web")
    ),
    "a web archive": _maven(pom("text", more="<packaging>war</packaging>"), pom("web"), ""),
}

TEXT_KT, WEB_KT = "package shop.text\nSLUG\n", f"package shop.web\n{PLAIN}"
IMPORT_KT = "import shop.text.slug"


def _source_sets(theirs, own, line, build=""):
    files = {"build.gradle.kts": build, f"src/{theirs}/kotlin/Text.kt": TEXT_KT}
    return Layout(files | {f"src/{own}/kotlin/A.kt": WEB_KT}, line)


KOTLIN = {
    "two packages in one folder": Layout({"Text.kt": TEXT_KT, "A.kt": WEB_KT}, IMPORT_KT),
    "one package in two folders": Layout(
        {"a/Text.kt": TEXT_KT, "b/A.kt": WEB_KT.replace("web", "text")},
        "// same package: call slug, with no import",
    ),
    "the root package": Layout({"Text.kt": "SLUG\n", "A.kt": WEB_KT}, "import slug"),
    "jvmMain for commonMain": _source_sets("jvmMain", "commonMain", ""),
    "commonMain for jvmMain": _source_sets("commonMain", "jvmMain", IMPORT_KT),
    "androidMain for commonMain": _source_sets("androidMain", "commonMain", ""),
    "a JVM project for commonMain": Layout(
        {
            "text/build.gradle.kts": "",
            "text/src/main/kotlin/Text.kt": TEXT_KT,
            "web/build.gradle.kts": "",
            "web/src/commonMain/kotlin/A.kt": WEB_KT,
        },
        "",
    ),
}


def csproj(*needed, sdk="", more=""):
    listed = "".join(f'<ProjectReference Include="..\\{n}\\{n}.csproj" />' for n in needed)
    return f'<Project Sdk="Microsoft.NET.Sdk{sdk}">{more}<ItemGroup>{listed}</ItemGroup></Project>'


def _property(name, value):
    return f"<PropertyGroup><{name}>{value}</{name}></PropertyGroup>"


SLUGS_CS = "namespace Shop.Text;\npublic static class Slugs {\npublic static SLUG\n}\n"
WEB_CS = "LINE\nnamespace Shop.Web;\nclass A {\nstatic COPY\n}\n"
USING, ADD_REFERENCE = (
    "using Shop.Text;",
    "// first add a reference to Text.csproj in Web/Web.csproj",
)


def _projects(text, web, line, caller=WEB_CS, **more):
    stated = {"Text": text, "Web": web, **more}
    files = {f"{name}/{name}.csproj": body for name, body in stated.items()}
    files |= {"Text/Slugs.cs": SLUGS_CS, "Web/A.cs": caller}
    return Layout(files, line, {"Web/Web.csproj": csproj("Text")})


CSHARP = {
    "a project to add": _projects(csproj(), csproj(), f"{USING} {ADD_REFERENCE}"),
    "a project to add, in the same namespace": _projects(
        csproj(),
        csproj(),
        f"// same namespace: call Slugs.slug, with no using {ADD_REFERENCE}",
        WEB_CS.replace("Web", "Text"),
    ),
    "a reference in a comment": _projects(
        csproj(),
        csproj(more='<!-- <ProjectReference Include="../Text/Text.csproj" /> -->'),
        f"{USING} {ADD_REFERENCE}",
    ),
    "a reference that is kept private": _projects(
        csproj(),
        csproj("Job"),
        f"{USING} {ADD_REFERENCE}",
        Job=csproj("Text").replace(" />", ' PrivateAssets="all" />'),
    ),
    "a reference through another": _projects(csproj(), csproj("Job"), USING, Job=csproj("Text")),
    "a name that is taken": _projects(
        csproj(),
        csproj("Text"),
        "// its short name is taken: call Shop.Text.Slugs.slug, with no using",
        WEB_CS.replace("class A", "class Slugs"),
    ),
    "a project that needs this one": _projects(csproj("Job"), csproj(), "", Job=csproj("Web")),
    "a program": _projects(csproj(more=_property("OutputType", "Exe")), csproj(), ""),
    "a web app": _projects(csproj(sdk=".Web"), csproj(), ""),
    "a test project": _projects(csproj(more=_property("IsTestProject", "true")), csproj(), ""),
    "a newer framework": _projects(
        csproj(more=_property("TargetFramework", "net8.0")),
        csproj(more=_property("TargetFramework", "netstandard2.0")),
        "",
    ),
}

LAYOUTS = {"c": C, "ruby": RUBY, "php": PHP, "java": JAVA, "kotlin": KOTLIN, "csharp": CSHARP}
