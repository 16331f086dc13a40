/* A program marks what is to be counted by a system call with one of these as its first argument.
 */
#pragma once

/* Whole frames are counted in these parts. */
typedef enum account { UNCOUNTED, PROGRAM, PRESENTING, CORE, ACCOUNTS } account;

enum {
    MARK_START = 0x6b766701,
    MARK_STOP = 0x6b766702,
    MARK_ACCOUNT = 0x6b766710, /* Plus the account that pays from here on. */
};
