# Shared by the setup scripts, which install into .deps whatever is missing there.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps
jobs=$(nproc)
mkdir -p "$deps/bin"

say() { echo "setup: $*" >&2; }

die() {
    say "$*"
    exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log status=0
    log=$(mktemp)
    "$@" >"$log" 2>&1 || status=$?
    [ "$status" = 0 ] || tail -n 40 "$log" >&2
    rm -f "$log"
    return "$status"
}

# Installs those of the named Debian packages that are missing.
apt_install() {
    if ! command -v dpkg-query >/dev/null; then
        say "this is not Debian; assuming that you have the equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} != 0 ] || return 0
    say "installing ${missing[*]}"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    quietly "${as_root[@]}" apt-get update
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# Creates the virtual environment $2 with the interpreter $1.
make_venv() {
    "$1" -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    "$1" -m venv --clear "$2"
}
