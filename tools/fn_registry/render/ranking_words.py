"""The words that say what sort of function, module or task a name stands for.

Origin: model-written, from the naming habits of common libraries and build tools.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Jobs that are quicker to write again than to look for.
SMALL_JOBS = _words("""
    format fmt parse truncate trunc shorten ellipsize escape unescape quote unquote sanitize
    normalize canonicalize slug slugify strip trim pad wrap indent dedent split join humanize
    pluralize plural capitalize encode decode hash checksum digest redact mask clamp chunk flatten
    dedupe dedup unique uniq merge retry backoff sleep delay debounce throttle atomic atomically
    expand coerce convert compare equal equals contains safe ensure relative glob
""")
# What such jobs work on, in any program.
PLAIN_DATA = _words("""
    string str text line lines word words bytes size number int float bool duration time date
    timestamp path paths file filename dir directory home url uri json jsonl yaml csv html ansi utf8
    base64 regex regexp error env port version git branch shell tilde width root
""")
# A first word that builds or drives the program itself, which nobody writes twice.
WIRING = _words("""
    new create init initialize setup configure register install start serve handle on main
    default build make with render draw show print log emit record dispatch must
    debug info warn error use run
""")
# A last word of what a framework calls.
CALLED_BACK = _words("callback cb handler listener props")
# The name of a file, or of its folder, that collects helpers.
UTILITY_MODULES = _words("""
    util utils utility utilities helper helpers common shared misc support
    format formats formatting strings text paths fs dates
""")
# Folders whose classes each stand for one thing of the application.
ENTITIES = _words("model models entity entities dto dtos jobs controllers exception exceptions")
# Folders of what only accompanies a product.
SIDELINES = _words("""
    doc docs website site demo demos example examples bench benches benchmark benchmarks evals
    script scripts hack contrib templates testing dev extra
""")

# A task's job, by how much an agent needs to know the repository's own way of doing it.
JOBS = {
    **dict.fromkeys(("test", "tests"), 5.0),
    **dict.fromkeys(("lint", "check", "verify", "ci"), 4.0),
    **dict.fromkeys(("fmt", "format", "typecheck", "build"), 3.5),
    **dict.fromkeys(("generate", "gen", "codegen", "migrate", "fix", "precommit"), 2.5),
    **dict.fromkeys(("dev", "setup", "bootstrap", "e2e", "vet", "tidy"), 2.0),
    **dict.fromkeys(("run", "start", "serve", "install", "bench", "coverage", "docs"), 1.0),
}
# Tasks that a package manager starts by itself, or that only list the others.
NEVER_TYPED = _words("""
    help default list prepare prepublish prepublishonly prepack postpack postinstall preinstall
    preversion postversion
""")
# Tasks that an agent should not be led to: they publish, delete, never end or only say more.
SELDOM_WANTED = _words("clean distclean uninstall release publish deploy watch v verbose")
