/* The guardian: a process that holds a VT in graphics mode for as long as this one lives, and gives
 * back the text console however this one dies.
 *
 * The kernel's signals about VT switches go to it, so the program's own handlers are left alone.
 * It sends no SIGCHLD, and wait() does not see it. */
#pragma once

#include <sys/types.h>

#include "base/core.h"

/* Plain data, since the guardian may call only what is safe in a signal handler. */
typedef struct kv_tty {
    char path[24];
    int keyboard_mode; /* The one to go back to. */
} kv_tty;

typedef struct kv_guardian {
    pid_t pid;  /* 0 when there is none. */
    int socket; /* Gets a byte whenever a switch away waits for VT_RELDISP. */
} kv_guardian;

/* The tty is opened for each call, because a getty's hang-up kills every descriptor of it. */
bool kv_tty_ioctl(const kv_tty *tty, unsigned long request, unsigned long argument);

/* False, with errno set, if the VT could not be taken. */
bool kv_guardian_start(kv_guardian *guardian, const kv_tty *tty);

/* Returns once the text console is back. */
void kv_guardian_stop(kv_guardian *guardian, const kv_tty *tty);
