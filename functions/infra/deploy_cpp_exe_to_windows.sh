# shellcheck shell=bash

# From WSL, stop a Windows program, copy its new build to the Desktop and start it again.
deploy_cpp_exe_to_windows() {
    if [[ $# -ne 2 || -z $2 ]]; then
        echo "usage: deploy_cpp_exe_to_windows <app_name> <app_dir>" >&2
        return 2
    fi
    local app_name=${1%.exe} app_dir=$2 apps_dir=${WINDOWS_APPS_DIR:-}
    local program user build destination file output stopped=0

    # taskkill expands wildcards, and cmd.exe parses its arguments a second time.
    if [[ ! $app_name =~ ^[[:alnum:]_][[:alnum:]_.-]*$ ]]; then
        echo "deploy_cpp_exe_to_windows: app_name takes letters, digits, _ . and -: $1" >&2
        return 2
    fi
    [[ $app_dir == /* ]] || app_dir=$PWD/$app_dir
    build=$app_dir/build/windows
    if [[ ! -f $build/$app_name.exe ]]; then
        echo "deploy_cpp_exe_to_windows: no $build/$app_name.exe; build it first" >&2
        return 1
    fi
    for program in taskkill.exe cmd.exe; do
        if ! command -v "$program" >/dev/null; then
            echo "deploy_cpp_exe_to_windows: $program is not on PATH; run this in WSL" >&2
            return 1
        fi
    done
    declare -F retry_command >/dev/null ||
        source "$(dirname "${BASH_SOURCE[0]}")/retry_command.sh" || return

    if [[ -z $apps_dir ]]; then
        user=$(cmd.exe /c echo %USERNAME% </dev/null 2>/dev/null | tr -d '\r') || user=
        apps_dir=/mnt/c/Users/$user/Desktop/apps
        if [[ ! -d ${apps_dir%/apps} ]]; then
            echo "deploy_cpp_exe_to_windows: no ${apps_dir%/apps}; set WINDOWS_APPS_DIR" >&2
            return 1
        fi
    fi
    [[ $apps_dir == /* ]] || apps_dir=$PWD/$apps_dir
    destination=${apps_dir%/}/$app_name
    mkdir -p "$destination" || return

    output=$(taskkill.exe /IM "$app_name.exe" /F </dev/null 2>&1) || stopped=$?
    # 128 means that it was not running.
    if [[ $stopped -ne 0 && $stopped -ne 128 ]]; then
        echo "deploy_cpp_exe_to_windows: cannot stop $app_name.exe: $output" >&2
        return 1
    fi

    for file in "$build/$app_name.exe" "$build"/*.dll; do
        [[ -f $file ]] || continue
        # Windows keeps a killed program's files locked for a moment.
        retry_command 4 1 cp "$file" "$destination/" || return
    done
    for file in "$app_dir/assets" "$build/assets"; do
        [[ -d $file ]] || continue
        mkdir -p "$destination/assets" && cp -RL "$file/." "$destination/assets/" || return
    done

    # "" is the window title. The program must not inherit our streams, or a pipe would stay open.
    if ! (cd "$destination" && cmd.exe /c start "" "$app_name.exe" </dev/null >/dev/null 2>&1); then
        echo "deploy_cpp_exe_to_windows: copied $destination/$app_name.exe but cannot start it" >&2
        return 1
    fi
    printf '%s\n' "$destination/$app_name.exe"
}
