#!/bin/sh
# Written by fn. The hook line of a repository finds this first on PATH. It runs the fn that is
# recorded for that clone, or else the one on PATH. It does not ask git where the clone is, since
# git takes any folder with a HEAD for its own.
PATH=${PATH#*:} CDPATH=
cd -P "${FN_DIR:-${CLAUDE_PROJECT_DIR:-${CURSOR_PROJECT_DIR:-$OLDPWD}}}"
project=$PWD

until
    record=/${XDG_STATE_HOME:-$HOME/.local/state}/fn/roots$PWD/.fn # of a folder without git
    [ -e .git/HEAD ] || { [ -f .git ] && [ -s .git ]; } || [ -d "$record" ] || [ . -ef .. ] || ! cd ..
do :; done
git=.git
[ -f .git ] && read -r _ git <.git # in a worktree or a submodule
if [ -O .git ] && cd -P "$git"; then
    [ -f commondir ] && read -r git <commondir && cd -P "$git"
    [ -f HEAD ] && [ -O . ] && record=$PWD/fn
fi
cd /

if [ "$1" != hook ]; then
    [ -x "$record/bin/fn" ] && exec "$record/bin/fn" "$@"
    exec fn "$@"
fi
shift
resident=$project/.claude/settings.local.json
[ "$1" = PreToolUse ] && [ -f "$resident" ] && grep -q '"fn_hook"' "$resident" && exit
# A reply counts only on success: the record may be damaged, and another program is named fn too.
reply=$(. "$record/hook.sh") || reply=$(fn hook "$@") || reply=
if [ -z "$reply" ] && { [ "$2" = cursor ] || [ "$CURSOR_PROJECT_DIR" ]; }; then
    cat >/dev/null
    reply={}
fi
printf %s "$reply"
