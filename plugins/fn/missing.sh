#!/bin/sh
# Says once on a machine that fn is not there. $1 is the key under which the client takes a message.
command -v fn >/dev/null && exit
mkdir -p ~/.local/state/fn && mkdir ~/.local/state/fn/told-to-install || exit
printf '{"%s": "%s"}' "$1" "The fn plugin needs the fn program. To install it, run pipx install '.[mcp]' in a checkout of the repository that you added the plugin from. This is not said again."
