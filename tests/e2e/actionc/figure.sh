# shellcheck shell=sh

# figure NAME FILE: a number from what --stats wrote.
figure() {
    sed "s/.*\"$1\": *\([0-9]*\).*/\1/" "$2"
}
