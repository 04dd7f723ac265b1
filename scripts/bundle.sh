#!/bin/sh
# Prints a problem as one file. See --help.
set -eu
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$0")/launch.sh"
launch bundler "$@"
