#!/bin/sh
# Judges a bundle on generated inputs. See --help.
set -eu
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$(readlink -f -- "$0")")/launch.sh"
launch judge-tests stress "$@"
