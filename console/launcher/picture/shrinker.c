#include "console/launcher/picture/shrinker.h"

#include <kmsvga/scaler.h>

#include <stdlib.h>
#include <sys/mman.h>

/* A sum holds red, green and blue in fields that the largest square cannot overflow. */
enum { FIELD_BITS = 21, FIELD_MASK = (1 << FIELD_BITS) - 1, LARGEST_FACTOR = 64, OPAQUE = 255 };

/* From 160x144 to 640x400, such shapes were meant to fill a 4:3 screen. Box art is left as it is.
 */
static bool is_screenshot(int64_t w, int64_t h)
{
    return w * 10 >= h * 11 && w * 10 <= h * 16 && (h <= SCREEN_H * 5 / 8 || w == SCREEN_W);
}

bool shrinker_plan(picture_shrinker *self, int64_t w, int64_t h, kvga_error *error)
{
    if (w < 1 || h < 1 || kv_max64(w, h) > KVGA_ASSET_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "a picture may have 1 to %d pixels each way",
                       KVGA_ASSET_MAX_SIZE);
    if (is_screenshot(w, h)) {
        w = SCREEN_W;
        h = SCREEN_H;
    }
    self->fitted_w = kv_clamp(self->box_h * w / h, 1, self->box_w);
    self->fitted_h = kv_clamp(self->box_w * h / w, 1, self->box_h);
    return true;
}

static size_t size_of_sums(const picture_shrinker *self)
{
    return (size_t)self->w * self->h * sizeof *self->sums;
}

bool shrinker_start(picture_shrinker *self, int w, int h, kvga_error *error)
{
    self->factor = kv_clamp(kv_min(w / self->fitted_w, h / self->fitted_h), 1, LARGEST_FACTOR);
    self->w = w / self->factor;
    self->h = h / self->factor;
    /* malloc would keep these megabytes after they are freed, all through a game. */
    void *sums =
        mmap(NULL, size_of_sums(self), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sums == MAP_FAILED)
        return kv_fail_memory(error);
    self->sums = sums;
    self->row = kv_allocate(w, sizeof *self->row, error);
    return self->row;
}

static uint64_t spread(kvga_argb pixel)
{
    int alpha = (int)(pixel >> 24);
    uint64_t color = alpha == OPAQUE ? pixel : rgb_mix(INK_NIGHT, pixel, alpha);
    return (color >> 16 & 0xff) << 2 * FIELD_BITS | (color >> 8 & 0xff) << FIELD_BITS |
           (color & 0xff);
}

void shrinker_add_row(picture_shrinker *self, int y, int x, int step)
{
    if (y / self->factor >= self->h)
        return;
    uint64_t *sums = self->sums + (ptrdiff_t)(y / self->factor) * self->w;
    const kvga_argb *pixel = self->row;
    for (int square = 0; square < self->w; square++)
        for (int end = (square + 1) * self->factor; x < end; x += step)
            sums[square] += spread(*pixel++);
}

static kvga_rgb mean(uint64_t sum, uint32_t count)
{
    uint32_t red = (uint32_t)(sum >> 2 * FIELD_BITS), green = sum >> FIELD_BITS & FIELD_MASK;
    uint32_t blue = sum & FIELD_MASK;
    return red / count << 16 | green / count << 8 | blue / count;
}

static bool stretch(const rgb_canvas *to, const rgb_canvas *from, kvga_error *error)
{
    const kvga_frame frame = { from->pixels, from->w, from->h, .format = KVGA_PIXEL_XRGB8888 };
    kvga_scaler *scaler = kvga_scaler_create(&(kvga_buffer){ to->pixels, to->w, to->h },
                                             &(kvga_layout){ .fit = KVGA_FIT_STRETCH }, error);
    bool ok = scaler && kvga_scaler_draw(scaler, &frame, NULL, error);
    kvga_scaler_destroy(scaler);
    return ok;
}

bool shrinker_draw(picture_shrinker *self, rgb_canvas *picture, kvga_error *error)
{
    rgb_canvas means;
    if (!canvas_init(&means, self->w, self->h, error))
        return false;
    for (int i = 0; i < self->w * self->h; i++)
        means.pixels[i] = mean(self->sums[i], self->factor * self->factor);
    bool ok = canvas_init(picture, self->fitted_w, self->fitted_h, error) &&
              stretch(picture, &means, error);
    canvas_finish(&means);
    return ok;
}

void shrinker_finish(picture_shrinker *self)
{
    if (self->sums)
        munmap(self->sums, size_of_sums(self));
    free(self->row);
}
