# shellcheck shell=sh
# Sourced by the other scripts: finds the workspace, and builds and starts its tools.

workspace=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

# launch PACKAGE ARGUMENT...
# The tool starts in the caller's folder, so that relative paths mean what the caller means.
launch() {
    package=$1
    shift
    cargo build --quiet --release --manifest-path "$workspace/Cargo.toml" \
        --target-dir "$workspace/target" --package "$package" >&2 || exit 1
    exec "$workspace/target/release/$package" "$workspace" "$@"
}
