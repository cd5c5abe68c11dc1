#!/usr/bin/env bash
# Fills a folder with what the tests run under Wine: Python, fn's dependencies, and git.exe.
# Needs micromamba, and Debian's wine, wine64, gcc-mingw-w64-x86-64-win32 and libz-mingw-w64-dev.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1" && cd "$1"

# No registry has Git for Windows. Git's own source, built with MinGW, has the same Windows layer.
build_git() (
    rm -rf git-source && mkdir -p git-source/lists/partial git && cd git-source
    sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >source.sources
    own=(-qq -o "Dir::Etc::SourceList=$PWD/source.sources" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    apt-get "${own[@]}" update && apt-get "${own[@]}" source git
    cd git-*/
    for header in NTSecAPI.h Psapi.h tlHelp32.h; do echo "#include <${header,,}>" >$header; done
    cat >config.mak <<'MAKE'
# This look at its streams crashes under Wine.
COMPAT_CFLAGS += -UDETECT_MSYS_TTY
# Parsing windows.h once, and not for each file, saves most of the time.
builtin/%.o: EXTRA_CPPFLAGS += -include git-compat-util.h
$(patsubst %.c,%.o,$(wildcard *.c)): EXTRA_CPPFLAGS += -include git-compat-util.h
git-compat-util.h.gch: ; $(CC) $(ALL_CFLAGS) -x c-header -o $@ git-compat-util.h
MAKE
    prefix=x86_64-w64-mingw32
    options=(MSYSTEM=MINGW64 uname_S=MINGW uname_R=3 uname_O=Msys CFLAGS=-O0 LDFLAGS=-static
        CC=$prefix-gcc AR=$prefix-ar "RC=$prefix-windres -O coff" USE_LIBPCRE= USE_GETTEXT_SCHEME=
        NO_OPENSSL=1 NO_CURL=1 NO_EXPAT=1 NO_GETTEXT=1 NO_ICONV=1)
    make -s "${options[@]}" git-compat-util.h.gch
    make -s -j"$(nproc)" "${options[@]}" git.exe
    cp git.exe ../../git/
    cd ../.. && rm -rf git-source
)

install_python() {
    rm -rf python wheels venv
    # Later releases of Python and of Typer call what Wine 8 lacks.
    micromamba create --yes --quiet --prefix "$PWD/python" --platform win-64 --channel conda-forge \
        python=3.11
    "$checkout/.venv/bin/python" -m pip download --quiet --dest wheels --platform win_amd64 \
        --python-version 3.11 --only-binary :all: typer==0.18.0 colorama hatchling editables \
        $(sed -nE '/^dependencies = \[/,/^]/ s/^ *"(.+)",/\1/p' "$checkout/pyproject.toml")
    export WINEPREFIX=$PWD/prefix WINEDEBUG=-all WINEPATH="Z:$PWD/python/Library/bin"
    # Without pipes, Python finds no streams.
    windows() { true | wine "$@" 2>&1 | cat; }
    windows winecfg /v win10
    windows python/python.exe -m venv venv
    windows venv/Scripts/python.exe -m pip install --quiet --no-index --find-links wheels \
        --editable "Z:$checkout"
    # Wine lets no caller choose the profile, and each test needs its own.
    echo 'import os; os.environ["USERPROFILE"] = os.environ["TEST_PROFILE"]' \
        >venv/Lib/site-packages/profile.pth
}

[[ -f git/git.exe ]] || build_git
install_python
