#!/bin/sh
# Judges the bundles on their samples. See --help.
set -eu
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$(readlink -f -- "$0")")/launch.sh"
launch judge-tests check "$@"
