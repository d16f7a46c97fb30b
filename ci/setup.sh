# shellcheck shell=bash
# Shared by the scripts in this directory: installing packages, and building. All chatter goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts that source this
build_packages=(gcc libc6-dev meson ninja-build pkg-config libglib2.0-dev libgsl-dev libjansson-dev zlib1g-dev
    libcsv-dev libcurl4-openssl-dev libelf-dev libseccomp-dev)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# install_packages NAME...: installs those of the Debian packages that are missing.
install_packages() {
    local package log missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        needed_elsewhere="$*"
        return
    fi
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || {
            echo "benchgate needs these packages; as root, run: apt-get install ${missing[*]}" >&2
            exit 2
        }
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    log=$({
        "${as_root[@]}" apt-get update -qq &&
            "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
    } </dev/null 2>&1) && return
    printf '%s\n' "$log" "The packages could not be installed." >&2
    exit 2
}

# build DIRECTORY [MESON-OPTION...]: exits with 2 on failure, since 1 would read as a failed gate.
build() {
    local directory=$root/$1 output
    shift
    if output=$({
        if [[ ! -f $directory/build.ninja ]]; then
            meson setup "$directory" "$root" "$@"
        elif (($#)); then
            meson configure "$directory" "$@"
        fi && ninja -C "$directory"
    } </dev/null 2>&1); then
        return
    fi
    tail -n 40 <<<"$output" >&2
    if [[ -n ${needed_elsewhere:-} ]]; then
        echo "Install your system's equivalents of these Debian packages, then try again: $needed_elsewhere" >&2
    fi
    exit 2
}

# A digest of all that the program is built from. An action's files come without git's history, and a ref can move.
source_key() {
    (cd "$root" && find src plugins include packaging meson.build meson_options.txt -type f -print0 |
        LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -c 1-32)
}

source_version() {
    sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build"
}
