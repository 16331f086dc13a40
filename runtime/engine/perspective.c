#include "base/divide.h"
#include "runtime/engine/space.h"

void kvga_perspective_lines(kvga_layer_line *lines, int count, const kvga_perspective *eye)
{
    int64_t sine = kvga_sin(eye->heading), cosine = kvga_cos(eye->heading);
    int64_t focal_length = eye->focal_length ? eye->focal_length : eye->center;

    for (int i = 0; i < count; i++) {
        /* By similar triangles, the ground that a pixel spans is the height over the rows from the
         * horizon to the pixel's centre. */
        int64_t half_rows = kv_max64(2 * ((int64_t)eye->horizon + i) + 1, 1);
        int64_t span = kv_saturate(kv_divide(2 * (int64_t)eye->height, half_rows));
        int64_t ahead = kv_saturate(span * focal_length);
        int64_t left = kv_saturate(span * eye->center - span / 2);
        lines[i] = (kvga_layer_line){
            .x = kv_saturate(eye->x + ((ahead * cosine + left * sine) >> 16)),
            .y = kv_saturate(eye->y + ((ahead * sine - left * cosine) >> 16)),
            .dx = kv_saturate(-span * sine >> 16),
            .dy = kv_saturate(span * cosine >> 16),
        };
    }
}
