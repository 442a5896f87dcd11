#!/bin/sh
# The starter's workflow. The test of installing runs its Makefile.
. "$ROOT/tests/e2e/lib.sh"

workflow() {
    need_command actionlint
    exits 0 actionlint "$ROOT/starter/.github/workflows/test.yml"
}
check "actionlint accepts the GitHub workflow" workflow
