#!/usr/bin/env bash
# Gradescope runs this once, to build its image. The system's own Python is left as it is.
set -euo pipefail
root="${AUTOGRADER:-/autograder}"

if ! command -v micromamba >/dev/null; then
    apt-get update
    apt-get install -y --no-install-recommends bzip2 ca-certificates curl libseccomp2
    [ "$(uname -m)" = aarch64 ] && platform=linux-aarch64 || platform=linux-64
    curl -fLsS "https://micro.mamba.pm/api/micromamba/$platform/latest" |
        tar -xj -C /usr/local bin/micromamba
fi

umask 022
micromamba create -y -q -p "$root/python" --override-channels -c conda-forge \
    "python=$(cat "$root/source/python-version")" pip
python="$root/python/bin/python"
"$python" -m pip install -q --no-cache-dir -r "$root/source/requirements.txt"

# Student code must import labkit, and may not read the bundle, which holds the key.
packages="$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
cp -R "$root/source/labkit" "$packages/"
chmod -R go+rX "$packages/labkit"
"$python" -m compileall -q "$packages/labkit"

# A homework that cannot be loaded should fail here, not at a student's first upload.
# This also warns, at the end of the log, if student code cannot be fully confined.
"$python" -P -m labkit.grading.gradescope "$root" --check
