#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail

root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")

usable() {
    "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

python=python3
if ! usable python3; then
    # Ubuntu 22.04's python3 is 3.10, and it has 3.11 as a package of its own.
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || python=python3.11
    if ! usable "$python"; then
        export DEBIAN_FRONTEND=noninteractive
        apt-get update
        apt-get install --yes --no-install-recommends "$python" "$python-venv"
    fi
fi

# Student code runs as `nobody`, who may read the packages but not the source folder.
umask 022
"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --no-cache-dir --quiet "$root/source/project"
chmod 700 "$root/source"
