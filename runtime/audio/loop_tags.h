/* The loop that the comments of an Ogg or FLAC file give. */
#pragma once

#include "base/bytes.h"
#include "runtime/audio/sample.h"

/* `rate` is that of the decoded sound. The loop is zero if the file has none, and the only failure
 * is a lack of memory. */
bool kv_loop_from_tags(kv_bytes file, int rate, kv_loop *loop, kvga_error *error);
