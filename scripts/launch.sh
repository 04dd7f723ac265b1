# shellcheck shell=sh
# Sourced by the other scripts: finds the workspace, and builds and starts its tools.

workspace=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")

# Sets $host, the platform that Cargo itself runs on.
require_cargo() {
    about=$(cargo -vV 2>/dev/null) || about=
    minor=$(printf '%s\n' "$about" | sed -n 's/^cargo 1\.\([0-9]*\).*/\1/p')
    if [ "${minor:-0}" -lt 85 ]; then
        echo 'error: Rust 1.85 or later is needed: get it from https://rustup.rs, or run rustup update' >&2
        exit 1
    fi
    host=$(printf '%s\n' "$about" | sed -n 's/^host: //p')
}

# Passes on what Cargo says, with one line in place of its progress. A pipe hides Cargo's exit
# status, so the caller sends the line "built" on success.
report_build() {
    is_announced=
    while IFS= read -r line; do
        case $line in
            built) return 0 ;;
            '   Compiling '*)
                [ "$is_announced" ] || echo 'Building the tools. Later runs reuse them.'
                is_announced=yes ;;
            '    Blocking '* | '    Finished '*) ;;
            *) printf '%s\n' "$line" ;;
        esac
    done
    return 1
}

# launch PACKAGE ARGUMENT...
# Naming the target overrides any that is configured, so the tool's place is known.
# It starts in the caller's folder, so that relative paths mean what the caller means.
launch() {
    package=$1
    shift
    require_cargo
    {
        cargo build --color never --release --package "$package" \
            --manifest-path "$workspace/judge-tests/launcher/Cargo.toml" \
            --target "$host" --target-dir "$workspace/target" 2>&1 && echo built
    } | report_build >&2 || exit 1
    exec "$workspace/target/$host/release/$package" "$workspace" "$@"
}
