#!/bin/sh
# Adds a problem to the workspace. See --help.
set -eu
export LC_ALL=C
# shellcheck source=scripts/launch.sh
. "$(dirname -- "$0")/launch.sh"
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

Exit status: 0 added, 2 a bad or existing name.'
        exit ;;
    '' | [!a-z]* | *[!a-z0-9_-]*)
        refuse 'a name is a-z, 0-9, - and _, and starts with a letter' ;;
    alloc | build | core | crate | deps | examples | incremental | self | std | super | target | test)
        refuse "Cargo reserves the name $name" ;;
esac
if [ -e "$name" ] || [ -L "$name" ] || grep -qsx "name = \"$name\"" Cargo.lock; then
    refuse "the name $name is taken"
fi

cp -R scripts/template "$name"
sed "s/NAME/$name/" "$name/manifest.toml" >"$name/Cargo.toml"
rm "$name/manifest.toml"
manifest=$(awk -v name="$name" '{ sub(/^members *= *\[/, "&\n    \"" name "\","); print }' Cargo.toml)
printf '%s\n' "$manifest" >Cargo.toml
cargo update --quiet --workspace --offline 2>/dev/null || cargo update --quiet --workspace

echo "Added $name. Next:
  1. Put the statement's sample in $name/samples/statement.in and statement.out.
  2. Write solve() in $name/src/main.rs.
  3. Run scripts/check.sh $name"
