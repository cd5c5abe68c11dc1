# shellcheck shell=bash

# List the local branches merged into the default branch; with --yes, delete them.
delete_merged_branches() {
    if [[ $# -gt 1 || ${1---yes} != --yes ]]; then
        echo "usage: delete_merged_branches [--yes]" >&2
        return 2
    fi
    local default ref branches branch worktree failed=0
    local -a merged=()
    declare -F find_default_branch >/dev/null ||
        source "$(dirname "${BASH_SOURCE[0]}")/find_default_branch.sh" || return
    default=$(find_default_branch) || return

    for ref in "refs/heads/$default" "refs/remotes/origin/$default"; do
        if git show-ref --verify --quiet "$ref"; then
            merged+=("--merged=$ref")
        fi
    done
    # Without a --merged filter, every branch would be listed.
    [[ ${#merged[@]} -gt 0 ]] || return 1
    branches=$(git for-each-ref "${merged[@]}" \
        --format='%(refname:lstrip=2) %(if)%(worktreepath)%(then)checked-out%(end)' refs/heads) ||
        return

    while IFS=' ' read -r branch worktree; do
        case $branch in "" | "$default" | main | master | trunk | develop) continue ;; esac
        [[ -z $worktree ]] || continue
        if [[ $# -eq 0 ]]; then
            echo "Would delete $branch"
        else
            # -d would compare with HEAD or the upstream, not with the default branch.
            git branch -D -- "$branch" || failed=1
        fi
    done <<<"$branches"
    return "$failed"
}
