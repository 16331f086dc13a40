/* One picture with its colours, ready for a PNG or a GIF. */
#pragma once

#include "base/buffer.h"
#include "runtime/formats/color/color.h"

/* Its rows are packed, and it owns them. */
typedef struct kv_still {
    int w, h;
    uint8_t *indices;
    kvga_rgb *colors; /* Stands for the indices and the palette where color_count is 0. */
    kvga_palette palette;
    int color_count;
    uint8_t transparency[KVGA_COLORS];
} kv_still;

/* The frame as it is seen: with its own indices if each shows one colour, else with new ones if its
 * colours fit, else in true colour. `still` starts zeroed, and is to be finished even on failure.
 */
bool kv_still_capture(kv_still *still, const kvga_frame *frame, kvga_error *error);

void kv_still_finish(kv_still *still);

bool kv_png_encode_still(kv_buffer *out, const kv_still *still, kvga_error *error);
