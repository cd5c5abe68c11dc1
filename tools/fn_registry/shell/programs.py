"""What kind of work each well-known program does: the one table of them. Hook path.

The lists are model-written, from the programs' manuals and the commands in public agent logs.
`launchers` has the programs that start others.
"""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These four groups only look around. They differ in what their operands can tell about a job.
STEERING = _set("""
: . [ [[ alias break case cd command continue declare dirs disown do done elif else env esac eval
exec exit export false fi for function getopts if jobs local mapfile popd pushd read readarray
readonly return set shift shopt source test then time trap true ulimit umask unset until wait while
xargs
""")
# They find the way. Their operands tell nothing.
_ORIENTING = _set("basename dirname fn fn_registry ls man nproc pwd realpath tree type which")
# Their operands tell something where the pipeline goes on to act.
_PRINTING = _set("""
ag cat cut echo egrep fgrep grep head less printf rg seq sleep sort tail tr uniq wc zgrep
""")
# A report made with these can be a function's whole job.
_INSPECTING = _set("""
ack bat cal cloc cmp column comm date df diff dir du expr fd file find fold free getent help hexdump
history hostname id ll locate lsof md5 md5sum more netstat nl numfmt od
paste pgrep printenv ps readlink
rev sha1sum sha256sum shasum ss stat strings sw_vers tac tee tokei top uname uptime whereis who
whoami xxd zcat
""")
LOOKING = STEERING | _ORIENTING | _PRINTING | _INSPECTING

# A step beside other work (`curl; jq`), but by themselves only a way of looking.
FILTERS = _set("awk base64 bc gawk jq sed xmllint yq")

NEVER_A_JOB = STEERING | _ORIENTING | {"mktemp"}
GIT_ROUTINE = (
    "git add",
    "git blame",
    "git commit",
    "git diff",
    "git grep",
    "git show",
    "git status",
)
PASSING_TEXT = _PRINTING | {"sed"}
# With no operator in the text, these can neither run nor use anything else.
PLAINLY_LOOKING = _ORIENTING - {"fn", "fn_registry"} | _PRINTING | {"cd", "git", "true"}
# In any script, whatever it does.
PLUMBING = _set("cat echo grep head mkdir printf rm sleep tail wc")

SHELLS = _set("bash dash sh zsh")
# Their first operand is a script to run.
INTERPRETERS = SHELLS | _set(". bun deno node perl python ruby source ts-node tsx")
# Other names for one program.
SAME_PROGRAM = {"gawk": "awk", "podman": "docker", "pwsh": "powershell", "pip3": "pip"}
# Their operands may be messages.
TAKING_PROSE = _set("gh git glab")
# Their `api` subcommand sends any request.
API_CLIENTS = ("gh", "glab")
# One dash starts a whole word here, where elsewhere it starts a row of one-letter flags.
WORD_FLAGS = _set("""
cmake convert exiftool ffmpeg ffprobe find go gofmt gofumpt goimports govulncheck gs java
keytool magick mogrify openssl powershell sqlite3 staticcheck terraform xcodebuild
""")
# Their flags are whole words in any case, after `/`, `-` or Git Bash's `//`.
WINDOWS_FLAGS = _set("cmd findstr reg robocopy sc schtasks start taskkill tasklist xcopy")
# Their last operand is where the files go.
COPYING = _set("cp mv scp")
# They do one thing whatever their flags, so their operands tell the job.
SINGLE_PURPOSE = COPYING | _set("killall pkill start taskkill")

# Known by name, so that they need no search of PATH. Those in SUBCOMMANDS are known too.
PROGRAMS = _set("""
7z ab act actionlint adb air ansible ansible-playbook astro babel bandit biome black bq buf bzip2
caddy cc cdk certbot chmod chown chromium clang clang++ clang-format clang-tidy claude clickhouse
clickhouse-client cloudflared cmake cmd.exe codex convert coverage cp createdb crontab ctest curl
cwebp cypress dbt dd dig direnv dlv doppler dos2unix dropdb duckdb esbuild eslint exiftool ffmpeg
ffprobe flake8 flutter g++ gcc gdal_translate gdb gofmt gofumpt goimports goreleaser gpg grpcurl gs
gsutil gunicorn gunzip gzip hadolint heroku http httpie hugo hyperfine iconv install ipython isort
java javac jest journalctl jupyter k6 kill killall kind knip kustomize latexmk ln lua magick
markdownlint meson minikube mkdir mkdocs mktemp mocha mongodump mongorestore mongosh mount mv mypy
mysql mysqldump nc netlify next nginx ngrok ninja nix nmap nodemon nox nslookup nvm nx ogr2ogr
ollama op open optipng osascript oxlint packer pandoc patch pdflatex pdftotext pg_dump pg_isready
pg_restore php phpunit ping pkill powershell powershell.exe prettier protoc psql pulumi pwsh pyenv
pylint pyright pytest qpdf rake rclone redis-cli rm rmdir rollup rspec rsvg-convert rsync rubocop
rustc rustfmt rustup sam sbt scp screen semgrep sftp shellcheck shfmt sops sphinx-build split sqlc
sqlfluff sqlite3 ssh ssh-add ssh-keygen staticcheck stylelint tar task taskkill taskkill.exe
tasklist.exe tesseract tmux touch tox trivy truncate ts-node tsc tsx twine ty unzip uvicorn vagrant
valgrind vault vercel vite vitest wasm-pack webpack wget wrangler wsl.exe xcodebuild xcrun xdg-open
xz yamllint yt-dlp zig zip zstd
""")

# The edit, build, test and commit round of any project.
EVERYDAY = _set("""
bash biome black bun bundle bunx cargo chmod cp deno dotnet eslint gh git go gofmt golangci-lint
gradle gradlew jest just kill make mise mkdir mv mvn mypy node npm npx pip pkill pnpm poetry
pre-commit prettier pyright pytest python rm rmdir rspec ruff sh touch tsc turbo ty uv uvx vitest
yarn zsh
""")
NOT_EVERYDAY = ("gh api", "gh release", "git bisect", "git submodule", "git worktree")

# They get ready for the next step, and add nothing to it.
PREPARING = ("chmod", "git add", "mkdir", "touch")

_TASKS = """
all bench build check ci clean coverage deploy dev docs e2e fix fmt format generate install lint
migrate release seed serve setup start test test:ci test:e2e test:integration test:unit type-check
typecheck verify watch
"""
_NODE = f"{_TASKS} add audit create dlx exec init link pack publish remove run uninstall update x"
_PACKAGES = "add install remove uninstall update upgrade info? list? search? show?"
_COMPOSE = "build cp down exec kill pull push restart rm run start stop up config? logs? ls? ps?"
_DOCKER = """
build buildx commit compose container cp create exec image kill load login network pull push restart
rm rmi run save start stop system tag volume images? info? inspect? logs? ps? stats?
"""
_RESOURCE = "create prune rm inspect? ls? df?"
_TERRAFORM = "apply destroy fmt import init plan state validate workspace output? show?"

# What may follow a program or a subcommand. A word ending in "?" only looks around.
SUBCOMMANDS = {
    "alembic": "downgrade revision stamp upgrade current? heads? history?",
    "apt": _PACKAGES,
    "apt-get": _PACKAGES,
    "aws": "cloudformation cloudfront dynamodb ec2 ecr ecs eks iam lambda logs rds s3 s3api"
    " secretsmanager sns sqs ssm sso sts",
    "aws s3": "cp mb mv presign rm sync ls?",
    "az": "account acr aks deployment group keyvault login storage vm webapp",
    "bash": "-n",
    "bazel": "build clean run test query?",
    "brew": f"{_PACKAGES} services tap",
    "bun": _NODE,
    "bun run": _TASKS,
    "bundle": "add exec install update",
    "bunx": "",
    "cargo": "add bench build check clean clippy doc fmt install nextest publish run test update"
    " metadata? tree?",
    "composer": "exec install require update show?",
    "conda": f"{_PACKAGES} activate create env run",
    "deno": "check fmt lint run task test",
    "docker": _DOCKER,
    "docker compose": _COMPOSE,
    "docker container": _RESOURCE,
    "docker image": _RESOURCE,
    "docker network": _RESOURCE,
    "docker system": _RESOURCE,
    "docker volume": _RESOURCE,
    "docker-compose": _COMPOSE,
    "dotnet": "add build clean ef format publish restore run test",
    "fly": "deploy secrets ssh logs? status?",
    "gcloud": "app auth builds compute config container functions iam logging run secrets sql",
    "gem": _PACKAGES,
    "gh": "api auth gist issue label pr release repo run secret workflow search? status?",
    "gh auth": "login refresh switch status? token?",
    "gh issue": "close comment create edit reopen list? status? view?",
    "gh pr": "checkout close comment create edit merge ready review checks? diff? list? status?"
    " view?",
    "gh release": "create delete download edit upload list? view?",
    "gh repo": "clone create edit fork sync list? view?",
    "gh run": "cancel download rerun watch list? view?",
    "gh workflow": "disable enable run list? view?",
    "git": """
        add am apply archive bisect branch checkout cherry-pick clean clone commit config fetch
        format-patch gc init lfs merge mv pull push rebase remote reset restore revert rm stash
        submodule switch tag update-ref worktree
        blame? cat-file? check-attr? check-ignore? cherry? count-objects? describe? diff?
        diff-index? diff-tree? for-each-ref? fsck? grep? log? ls-files? ls-remote? ls-tree?
        merge-base? name-rev? range-diff? reflog? rev-list? rev-parse? shortlog? show? show-branch?
        show-ref? status? symbolic-ref? whatchanged?
    """,
    "git branch": "-D -M -d -f -m -u --delete --move",
    "git config": "--add --unset",
    "git remote": "add prune remove rename set-url",
    "git stash": "apply drop pop list? show?",
    "git submodule": "add foreach init sync update status?",
    "git tag": "-a -d -s --contains? --list? --points-at? --sort? -l?",
    "git worktree": "add prune remove list?",
    "go": "build clean fmt generate get install mod run test tool vet work doc? env? list?",
    "go mod": "download edit init tidy vendor graph? why?",
    "golangci-lint": "fmt run",
    "gradle": _TASKS,
    "gradlew": _TASKS,
    "hatch": "build env publish run test",
    "helm": "dependency install lint package repo rollback template uninstall upgrade get? list?"
    " status?",
    "just": f"{_TASKS} --list? -l?",
    "kubectl": "apply config cp create delete edit exec label patch port-forward rollout run scale"
    " set wait describe? explain? get? logs? top?",
    "kubectl rollout": "restart status undo history?",
    "make": _TASKS,
    "mise": "exec install run trust use x ls? tasks?",
    "mise run": _TASKS,
    "mix": "compile deps.get ecto.migrate format test",
    "mvn": "clean compile deploy install package test verify",
    "node": "-e -p --check --test",
    "npm": f"{_NODE} info? list? ls? outdated? view?",
    "npm run": _TASKS,
    "npx": "",
    "openssl": "dgst enc genrsa pkcs12 rand req s_client x509",
    "perl": "-e -i -ne -pe -pi",
    "pip": f"{_PACKAGES} download wheel freeze?",
    "pipx": f"{_PACKAGES} run",
    "playwright": "install screenshot test",
    "pnpm": f"{_NODE} list? ls? outdated? why?",
    "pnpm run": _TASKS,
    "podman": _DOCKER,
    "poetry": f"{_PACKAGES} build lock publish run",
    "pre-commit": "autoupdate install run",
    "prisma": "db format generate migrate",
    "pdm": "add build install lock remove run update",
    "pipenv": "install lock run",
    "pnpx": "",
    "rye": "run sync",
    "python": "-c -m manage.py",
    "python manage.py": "check collectstatic dumpdata loaddata makemigrations migrate runserver"
    " shell test showmigrations?",
    "python -m": "build compileall cProfile http.server py_compile timeit unittest venv json.tool?",
    "rails": "console db:migrate db:seed generate runner server test routes?",
    "ruby": "-e",
    "ruff": "check format",
    "sh": "-n",
    "supabase": "db functions gen migration start stop status?",
    "swift": "build package run test",
    "systemctl": "daemon-reload disable enable reload restart start stop is-active? status?",
    "terraform": _TERRAFORM,
    "tofu": _TERRAFORM,
    "turbo": f"{_TASKS} run",
    "uv": "add build init lock pip publish python remove run sync tool venv tree?",
    "uv pip": f"{_PACKAGES} compile sync freeze?",
    "uv tool": "install run uninstall upgrade list?",
    "uvx": "",
    "yarn": f"{_NODE} list? why?",
    "yarn run": _TASKS,
    "zsh": "-n",
}

# With none of their subcommands, these only print something.
LISTS_BY_DEFAULT = ("git branch", "git config", "git remote")
# With nothing after them, so do these.
LISTS_WHEN_BARE = ("git submodule", "git tag", "mount")

# Flags that make a looking program change something.
CHANGING_FLAGS = {"find": ("-delete",), "sed": ("-i", "--in-place"), "yq": ("-i",)}


def is_known(program: str) -> bool:
    if program in SUBCOMMANDS:
        return " " not in program
    return program in PROGRAMS or program in LOOKING or program in FILTERS
