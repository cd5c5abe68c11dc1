# shellcheck shell=bash

# Check a file against its expected SHA-256 digest.
verify_sha256_checksum() {
    local file=${1:-} expected=${2:-} actual
    expected=$(printf '%s' "${expected#sha256:}" | tr -d '[:space:]' | tr A-F a-f)
    if [[ $# -ne 2 || ! $expected =~ ^[0-9a-f]{64}$ ]]; then
        echo "usage: verify_sha256_checksum <file> <digest, 64 hex digits>" >&2
        return 2
    fi
    if [[ ! -f $file ]]; then
        echo "verify_sha256_checksum: not a file: $file" >&2
        return 1
    fi

    # Through stdin, because both tools mark their output when a file name needs escaping.
    if command -v sha256sum >/dev/null; then
        actual=$(sha256sum <"$file") || return 1
    else
        actual=$(shasum -a 256 <"$file") || return 1
    fi
    actual=${actual%% *}
    if [[ $actual != "$expected" ]]; then
        echo "verify_sha256_checksum: $file is $actual, expected $expected" >&2
        return 1
    fi
}
