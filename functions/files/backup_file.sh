# shellcheck shell=bash

# Copy a file to a timestamped .bak beside it, never overwriting an earlier backup.
backup_file() {
    if [[ $# -ne 1 ]]; then
        echo "usage: backup_file <file>" >&2
        return 2
    fi
    local file=$1 stem backup number=1
    if [[ ! -f $file ]]; then
        echo "backup_file: not a file: $file" >&2
        return 1
    fi

    stem=$file.$(date +%Y%m%d-%H%M%S)
    backup=$stem.bak
    while [[ -e $backup || -L $backup ]]; do
        number=$((number + 1))
        backup=$stem-$number.bak
    done
    # Claim the name against a concurrent backup, privately until cp sets the file's own mode.
    (umask 077 && set -o noclobber && : >"$backup") || return 1
    if ! cp -p -- "$file" "$backup"; then
        rm -f -- "$backup"
        return 1
    fi
    printf '%s\n' "$backup"
}
