"""Finds the warnings in a boot image's log."""

import re

# With these a Machine's serial console has every warning, and its priority.
LOG_WARNINGS = ["loglevel=5", "console_msg_format=syslog"]

WARNING = 4  # Also the level of all that the launcher and its games print.
KERNEL_TROUBLE = r"WARNING:|BUG:|Oops|segfault|traps:|Out of memory|blocked for more than"
USUAL = ["guest: ready", "no sound: there is no sound card"]


def assert_no_warnings(log, *expected):
    """`log` is the output of `dmesg -r`, or a serial console under LOG_WARNINGS. The others are
    patterns for the warnings that a test has provoked. A verbose launcher's lines count too."""
    records = re.findall(r"^<(\d+)>\[[ \d.]+\] (.*)", log, re.MULTILINE)
    assert records, f"this log has no priorities:\n{log}"
    unexpected = []
    for priority, text in records:
        facility, level = divmod(int(priority), 8)
        warns = level <= WARNING if facility else re.search(KERNEL_TROUBLE, text)
        if warns and not any(re.search(pattern, text) for pattern in (*USUAL, *expected)):
            unexpected.append(text)
    assert not unexpected, f"unexpected warnings: {unexpected}\nThe log ends:\n{log[-3000:]}"
