/* A program marks what is to be counted by a system call with one of these as its first argument.
 */
#pragma once

enum { MARK_START = 0x6b766701, MARK_STOP = 0x6b766702 };
