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
"$root/python/bin/python" -m pip install -q --no-cache-dir \
    -r "$root/source/requirements.txt" "$root"/source/*.whl

# A homework that cannot be loaded should fail here, not at a student's first upload.
# This also warns, at the end of the log, if student code cannot be fully confined.
"$root/python/bin/python" -m labkit.grading.gradescope "$root" --check
