#!/bin/sh
# Written by fn. It runs the fn that was installed for all of this user's repositories, and
# nothing that a repository holds.
fn=@FN@ python=@PYTHON@ launch=@LAUNCH@

in_git() {
    [ "$1" ] && cd -P "$1" || return
    until [ . -ef "$HOME" ] || [ . -ef .. ]; do
        [ -e .git ] && return
        cd .. || return
    done
    false
}

# The first on PATH that is not this script.
other() {
    IFS=:
    for folder in $PATH; do
        case $folder in /*) fn=$folder/fn ;; *) continue ;; esac
        [ -x "$fn" ] && ! [ "$fn" -ef "$0" ] && return
    done
    exit 127
}

[ -x "$fn" ] || { python=; other; }
[ "$1" = hook ] || exec "$fn" "$@"
shift
PATH=${PATH#"${0%/*}":} CDPATH=
# Outside a repository, Python is not even started.
in_git "$FN_DIR" || in_git "${COPILOT_PROJECT_DIR:-${CURSOR_PROJECT_DIR:-$CLAUDE_PROJECT_DIR}}" || exit 0
cd /
[ -x "$python" ] && [ -f "$launch" ] && exec "$python" -I -S "$launch" "$fn" "$@"
reply=$("$fn" hook "$@") && printf %s "$reply"
