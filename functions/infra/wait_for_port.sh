# shellcheck shell=bash

# Wait until a TCP port accepts connections, or fail after a timeout.
wait_for_port() {
    local host=${1:-} port=${2:-} seconds=${3:-30}
    if [[ $# -gt 3 || ! $host =~ ^[[:alnum:]_.:-]+$ || ! $seconds =~ ^[1-9][0-9]{0,5}$ ]] ||
        [[ ! $port =~ ^[1-9][0-9]{0,4}$ || $port -gt 65535 ]]; then
        echo "usage: wait_for_port <host> <port, 1 to 65535> [seconds, from 1]" >&2
        return 2
    fi

    # A connection attempt can hang for minutes and macOS has no `timeout`, so it runs in the
    # background. The subshell keeps job notices out of an interactive shell.
    (
        probe=
        for ((ticks = seconds * 10; ticks > 0; ticks--)); do
            if [[ -z $probe ]]; then
                (exec 3<>"/dev/tcp/$host/$port") &
                probe=$!
            fi
            sleep 0.1
            kill -0 "$probe" && continue
            wait "$probe" && exit 0
            probe=
        done
        [[ -z $probe ]] || kill "$probe"
        exit 1
    ) 2>/dev/null && return 0

    echo "wait_for_port: $host:$port accepted no connection in ${seconds}s" >&2
    return 1
}
