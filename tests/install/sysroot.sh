#!/bin/bash
# Unpacks Debian packages of another architecture into a folder.
# It needs no root, and leaves the machine's own package state alone.
#
#   sysroot.sh FOLDER ARCHITECTURE PACKAGE...
set -euo pipefail

folder=$(realpath -m "$1")
architecture=$2
shift 2

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,archives}/partial "$folder"
touch "$state/status"
apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
cd "$state/archives"
"${apt[@]}" download "$@"
for package in *.deb; do
    dpkg-deb --extract "$package" "$folder"
done
# An absolute link would lead out of the folder.
find "$folder" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfnr "$folder$(readlink "$link")" "$link"
done
