# shellcheck shell=bash

# List the largest files in git history, deleted ones included.
list_largest_blobs() {
    local count=${1:-10}
    if [[ $# -gt 1 || ! $count =~ ^[1-9][0-9]*$ ]]; then
        echo "usage: list_largest_blobs [count, from 1]" >&2
        return 2
    fi
    git rev-parse --git-dir >/dev/null || return 1

    (
        set -o pipefail
        # Paths need not be valid in the user's locale.
        export LC_ALL=C
        # sed reads to the end, where head would kill sort with SIGPIPE.
        git rev-list --objects --all |
            git cat-file --batch-check=$'%(objecttype) %(objectsize)\t%(objectname)\t%(rest)' |
            sed -n 's/^blob //p' |
            sort -rn |
            sed -n "1,${count}p"
    )
}
