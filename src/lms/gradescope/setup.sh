#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

chmod +x kubedrill
# A binary that cannot run here fails the build, before any student submits.
./kubedrill --version
