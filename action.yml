name: fn check
description: Report code that a pull request adds and that the repository already has.
inputs:
  fail-on:
    description: "`error`, `warning` or `never`. By default that of fn.toml, or `error`."
    default: ""
  base:
    description: The branch or commit that the change started from. By default the event's.
    default: ""
  python:
    description: A Python of 3.11 or later.
    default: python3
  working-directory:
    description: The checkout to look at.
    default: "."
runs:
  using: composite
  # Inputs reach the shell only as variables, and Python starts with -I: a fork's branch name or
  # files must not be run.
  steps:
    - name: Install fn
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/fn"
        "$RUNNER_TEMP/fn/bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
    - name: Get the history of the change
      id: history
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base || github.base_ref || github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        # A branch's first push has no commit before it.
        [[ $BASE =~ ^0*$ ]] && BASE=$DEFAULT_BRANCH
        BASE=${BASE#origin/}
        base=origin/$BASE wanted=+$BASE:refs/remotes/origin/$BASE
        if [[ $BASE =~ ^[0-9a-f]{40,64}$ ]]; then
          base=$BASE wanted=$BASE
        elif ! git rev-parse --quiet --verify "$base" >/dev/null &&
          ! git ls-remote --exit-code origin "refs/heads/$BASE" "refs/tags/$BASE" >/dev/null; then
          # A short id cannot be asked for, so it is looked for in every branch.
          base=$BASE wanted='+refs/heads/*:refs/remotes/origin/*'
        fi
        for depth in --depth=50 --depth=1000 --unshallow; do
          git merge-base HEAD "$base" >/dev/null 2>&1 && break
          [[ $(git rev-parse --is-shallow-repository) == true ]] || depth=--quiet
          git fetch --quiet --no-tags --no-recurse-submodules "$depth" origin -- "$wanted" "$(git rev-parse HEAD)"
        done
        echo "base=$base" >>"$GITHUB_OUTPUT"
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ steps.history.outputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        check=("$RUNNER_TEMP/fn/bin/fn" check --base "$BASE" ${FAIL_ON:+--fail-on "$FAIL_ON"})
        "${check[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        "${check[@]}" --format github
