#!/bin/sh
# Adds a problem to the workspace. See --help.
set -eu
export LC_ALL=C
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$(readlink -f -- "$0")")/launch.sh"
cd "$workspace"

refuse() {
    printf 'error: %s\n' "$1" >&2
    exit 2
}

[ $# -eq 1 ] || refuse 'give one name (usage: scripts/new.sh NAME)'
name=$1
case $name in
    -h | --help)
        echo 'usage: scripts/new.sh NAME

Adds the problem NAME: a single-file crate with a sample that it passes.
NAME is its folder, and may have letters, digits, - and _.

Exit status: 0 added, 1 it could not be added, 2 a bad or existing name.'
        exit ;;
    '' | [_-]* | *[!A-Za-z0-9_-]*)
        refuse 'a name has letters, digits, - and _, and starts with a letter or a digit' ;;
esac

# Rust reads - as _, and some file systems ignore case, so these patterns match either.
pattern() {
    echo "$1" | sed 's/[-_]/[-_]/g'
}
is_reserved() {
    printf '%s\n' abstract as async await become box break const continue crate 'do' dyn 'else' enum \
        extern false final fn 'for' gen 'if' impl 'in' let loop macro match mod move mut override priv \
        pub ref return self static struct super trait true try type typeof unsafe unsized use \
        virtual where 'while' yield alloc build core deps examples incremental proc_macro std target \
        test | grep -qx "$(pattern "$1")"
}
# names_crate NAME FILE...
names_crate() {
    line="name = \"$(pattern "$1")\""
    shift
    grep -qix "$line" "$@"
}
update_lock_file() {
    cargo update --quiet --workspace --offline 2>/dev/null || cargo update --quiet --workspace
}

if is_reserved "$name"; then
    refuse "Rust or Cargo reserves the name $name"
fi
if taken=$(printf '%s\n' * target | grep -ix -m 1 "$(pattern "$name")"); then
    refuse "the name $name is taken, by $taken"
fi
case $workspace in
    *\[*\]*)
        echo "error: Cargo reads the [ ] in $workspace as a pattern: rename that folder" >&2
        exit 1 ;;
esac
require_cargo

trap 'rm -rf "$name"; echo "error: $name was not added" >&2; exit 1' EXIT
trap exit HUP INT TERM
# The lock file may still list a problem that was deleted.
update_lock_file
# A renamed problem keeps its crate's name, which leaves its old folder's name free.
if names_crate "$name" Cargo.lock && ! names_crate "$name" ./*/Cargo.toml; then
    trap - EXIT
    refuse "the name $name is taken, by a crate that the tools use"
fi
crate=$(echo "$name" | tr '[:upper:]' '[:lower:]' | sed 's/^[0-9]/p&/')
while is_reserved "$crate" || names_crate "$crate" Cargo.lock; do
    crate=p$crate
done

cp -R scripts/template "$name"
rm "$name/manifest.toml"
sed "s/NAME/$crate/" scripts/template/manifest.toml >"$name/Cargo.toml"
sed "1s/NAME/$name/" scripts/template/src/main.rs >"$name/src/main.rs"
update_lock_file
trap - EXIT

crate_note=
[ "$crate" = "$name" ] || crate_note=", whose crate is $crate (cargo run -p $crate)"
echo "Added $name$crate_note. Next:
  1. Put the statement's sample in $name/samples/statement.in and statement.out.
  2. Write solve() in $name/src/main.rs.
  3. Run scripts/check.sh $name"
