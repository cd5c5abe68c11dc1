# shellcheck shell=bash

# Run a command until it succeeds, doubling the pause after each failure.
retry_command() {
    if [[ $# -lt 3 || ! $1 =~ ^[1-9][0-9]{0,5}$ || ! $2 =~ ^(0|[1-9][0-9]{0,5})$ ]]; then
        echo "usage: retry_command <attempts, from 1> <delay, whole seconds> <command...>" >&2
        return 2
    fi
    # Prefixed, because a shell function run from here sees these variables and could set them.
    local _retry_left=$1 _retry_delay=$2 _retry_status
    local _retry_longest=$(($2 > 60 ? $2 : 60))
    shift 2

    while :; do
        "$@" && return 0
        _retry_status=$?
        _retry_left=$((_retry_left - 1))
        # Waiting does not help a command that is not executable, not found or interrupted.
        case $_retry_status in 126 | 127 | 130) _retry_left=0 ;; esac
        if [[ $_retry_left -eq 0 ]]; then
            echo "retry_command: $1 exited $_retry_status; giving up" >&2
            return "$_retry_status"
        fi
        echo "retry_command: $1 exited $_retry_status; trying again in ${_retry_delay}s" >&2
        sleep "$_retry_delay" || return
        _retry_delay=$((_retry_delay * 2 > _retry_longest ? _retry_longest : _retry_delay * 2))
    done
}
