# shellcheck shell=bash

# Print the name of the repository's default branch, without using the network.
find_default_branch() {
    if [[ $# -gt 1 ]]; then
        echo "usage: find_default_branch [remote]" >&2
        return 2
    fi
    local remote=${1:-origin} head prefix name
    git rev-parse --git-dir >/dev/null || return 1
    if [[ -n ${1:-} ]] && ! git config --get "remote.$remote.url" >/dev/null; then
        echo "find_default_branch: no remote named $remote" >&2
        return 1
    fi

    # The remote's HEAD dangles once the branch it named has been renamed and pruned.
    if head=$(git symbolic-ref --quiet "refs/remotes/$remote/HEAD") &&
        git show-ref --verify --quiet "$head"; then
        printf '%s\n' "${head#"refs/remotes/$remote/"}"
        return 0
    fi
    for prefix in "refs/remotes/$remote" refs/heads; do
        for name in main master trunk; do
            if git show-ref --verify --quiet "$prefix/$name"; then
                echo "$name"
                return 0
            fi
        done
    done
    echo "find_default_branch: cannot tell; run: git remote set-head $remote --auto" >&2
    return 1
}
