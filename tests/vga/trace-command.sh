#!/bin/sh
# The exit status, messages and picture of `kmsvga trace`. Usage: trace-command.sh KMSVGA
set -eux
kmsvga=$1
cases=$(dirname "$0")/cases
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

expect_status() {
    expected=$1
    shift
    status=0
    "$kmsvga" trace "$@" 2>"$work/messages" || status=$?
    test "$status" = "$expected"
}

expect_status 0 "$cases/split_pan_top.trace" -o "$work/ours.png"
for ending in raw hex; do
    "$kmsvga" convert "$work/ours.png" "$work/ours.$ending"
    "$kmsvga" convert "$cases/split_pan_top.png" "$work/reference.$ending"
    cmp "$work/ours.$ending" "$work/reference.$ending"
done

printf 'write 0 12\nread 0 34\n' >"$work/differs.trace"
expect_status 1 "$work/differs.trace" -o "$work/differs.png"
grep -q 'differs.trace: line 2: read 0 gave 12, not 34' "$work/messages"
test -s "$work/differs.png"

echo 'poke 0 1' >"$work/bad.trace"
expect_status 1 "$work/bad.trace" -o "$work/bad.png"
grep -q 'bad.trace: line 1: "poke"' "$work/messages"
test ! -e "$work/bad.png"

echo 'bios 9' >"$work/mode.trace"
expect_status 1 "$work/mode.trace"
grep -q 'mode.trace: line 1: there is no BIOS mode 9h' "$work/messages"

printf 'bios 12\noutw 3C4 0501\n' >"$work/unshown.trace"
expect_status 0 "$work/unshown.trace" -o "$work/unshown.png"
test "$(grep -c 'unshown.trace: the VGA cannot show' "$work/messages")" = 1

expect_status 1 "$work/absent.trace"
expect_status 2
