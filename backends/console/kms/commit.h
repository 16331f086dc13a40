/* Puts a buffer on an output, by atomic commits or by the legacy calls. Each call returns false,
 * with errno set, if the driver refuses. */
#pragma once

#include "backends/console/kms/plan.h"

/* Whether kv_commit_mode would work on an atomic output. It changes nothing. */
bool kv_commit_test(const kv_output *output, const kv_plan *plan, uint32_t fb);

/* Sets the whole state, whatever another master or DPMS has left, and waits until it is on show.
 * The monitor is not disturbed if it has this mode already. */
bool kv_commit_mode(const kv_output *output, const kv_plan *plan, uint32_t fb);

/* Changes the buffer at the next vblank. It does not wait: an event with `user` follows. `damage`
 * counts only where the output copies it. */
bool kv_commit_flip(const kv_output *output, uint32_t fb, kvga_rect damage, void *user);
