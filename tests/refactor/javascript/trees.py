"""Small projects with one copied function."""

BODY = """{
  const words = text.trim().toLowerCase().split(/\\s+/);
  const kept = words.filter((word) => word.length > 2);
  const joined = kept.join("-").replace(/[^a-z-]/g, "");
  return joined.slice(0, 40) || "untitled";
}"""


def function(name="slug", parameters="text"):
    return f"function {name}({parameters}) {BODY}\n"


def arrow(name="slug"):
    return f"const {name} = (text) => {BODY};\n"


SLUG, TO_SLUG = function(), function("toSlug")
KEEPER = f"export {SLUG}"
USE = "export const link = (title) => slug(title);\n"
USE_OTHER = USE.replace("slug", "toSlug")
COPY = f"{SLUG}\n{USE}"
IMPORT = 'import { slug } from "./a.js";\n'
REQUIRE = 'const { slug } = require("./a.js");\n'
COMMON_KEEPER = f"{SLUG}\nmodule.exports = {{ slug }};\n"
COMMON_USE = "exports.link = (title) => slug(title);\n"
MODULES = {"package.json": '{"type": "module"}'}
COMMON = {"package.json": '{"type": "commonjs"}'}
PRETTIER = {".prettierrc": "{}"}
TYPED = {"tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}'}
