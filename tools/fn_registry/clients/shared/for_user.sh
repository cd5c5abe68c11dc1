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

if [ "$1" != hook ]; then
    exec "$fn" "$@"
fi
shift
PATH=${PATH#*:} CDPATH=
# Outside a repository, Python is not even started.
in_git "$FN_DIR" || in_git "${COPILOT_PROJECT_DIR:-${CURSOR_PROJECT_DIR:-$CLAUDE_PROJECT_DIR}}" || exit 0
cd /
[ -x "$fn" ] && [ -x "$python" ] && [ -f "$launch" ] && exec "$python" -I -S "$launch" "$fn" "$@"
[ -x "$fn" ] || fn=fn
reply=$("$fn" hook "$@") && printf %s "$reply"
