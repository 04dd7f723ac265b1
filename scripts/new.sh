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

Exit status: 0 added, 1 it could not be added, 2 a bad or existing name.
Nothing changes unless it is added.'
        exit ;;
    '' | [!a-z]* | *[!a-z0-9_-]*)
        refuse 'a name is a-z, 0-9, - and _, and starts with a letter' ;;
esac
# Rust reads - in a name as _.
crate=$(printf %s "$name" | tr - _)
keywords='abstract as async await become box break const continue crate do dyn else enum extern
false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
self static struct super trait true try type typeof unsafe unsized use virtual where while yield'
for reserved in $keywords alloc build core deps examples incremental proc_macro std target test; do
    [ "$crate" != "$reserved" ] || refuse "Rust or Cargo reserves the name $name"
done
if [ -e "$name" ] || [ -L "$name" ] || grep -qsx "name = \"$(echo "$crate" | sed 's/_/[-_]/g')\"" Cargo.lock; then
    refuse "the name $name is taken"
fi
require_cargo

backup=$(mktemp -d)
cp Cargo.* "$backup"
undo() {
    rm -rf "$name" Cargo.lock 2>/dev/null || :
    cp "$backup"/Cargo.* . || :
    rm -r "$backup"
    echo "error: $name was not added" >&2
    exit 1
}
trap undo EXIT
trap exit HUP INT TERM

cp -R scripts/template "$name"
sed "s/NAME/$name/" "$name/manifest.toml" >"$name/Cargo.toml"
rm "$name/manifest.toml"
awk -v name="$name" '{ sub(/^[ \t]*members[ \t]*=[ \t]*\[/, "&\n    \"" name "\","); print }' \
    "$backup/Cargo.toml" >Cargo.toml
cargo update --quiet --workspace --offline 2>/dev/null || cargo update --quiet --workspace
# It is a member only if Cargo has listed it.
grep -qx "name = \"$name\"" Cargo.lock

trap - EXIT
rm -r "$backup"
echo "Added $name. Next:
  1. Put the statement's sample in $name/samples/statement.in and statement.out.
  2. Write solve() in $name/src/main.rs.
  3. Run scripts/check.sh $name"
