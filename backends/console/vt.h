/* The virtual terminal that a program shows its picture on: the one it was started from, or else
 * the one in front. A machine with no VTs has one that is always in front.
 *
 * It installs no signal handler. Taking the VT starts a guardian process (see guardian.h). */
#pragma once

#include "base/error.h"

/* 0 where there are no VTs. */
int kv_vt_number_in_front(void);

/* Whether that VT's keys are known to reach nobody. */
bool kv_vt_is_muted(int number);

typedef struct kv_vt kv_vt;

/* Only watches, so far. The logger outlives it. */
kv_vt *kv_vt_open(const kvga_logger *logger, kvga_error *error);

/* Gives back the text console if it was taken. Accepts NULL. */
void kv_vt_close(kv_vt *vt);

/* Switches to it, and waits a moment for that to happen. */
void kv_vt_bring_to_front(kv_vt *vt);

/* Stops the console from drawing, and makes switches wait for kv_vt_allow_switch. Without the right
 * to do so, as for a plain user over SSH, it goes on watching. */
void kv_vt_take(kv_vt *vt);

/* Keeps all keys from a taken console, Ctrl-C and Ctrl-Alt-Fn too. The caller must be reading the
 * keyboards itself, and offer a way out. */
void kv_vt_mute(kv_vt *vt);

/* Readable when there is something to dispatch. It does not change. */
int kv_vt_fd(const kv_vt *vt);

void kv_vt_dispatch(kv_vt *vt);

/* False from the moment that a switch away is asked for. */
bool kv_vt_in_front(const kv_vt *vt);

/* Lets a waiting switch, if any, go ahead. Call it once the display has been let go. */
void kv_vt_allow_switch(kv_vt *vt);

/* Asks for a switch to the VT with this number, counted from 1. */
void kv_vt_switch(kv_vt *vt, int number);
