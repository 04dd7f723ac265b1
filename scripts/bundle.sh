#!/bin/sh
# Prints a problem as one file. See --help.
set -eu
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$(readlink -f -- "$0")")/launch.sh"
launch bundler "$@"
