#include "app/load/jpeg.h"

#include "console/launcher/picture/shrinker.h"

enum { LARGEST_DIVISOR = 8 };

/* The decoder can skip the detail that would be averaged away. */
static int plan(void *user, int w, int h, kvga_error *error)
{
    picture_shrinker *shrinker = user;
    if (!shrinker_plan(shrinker, w, h, error))
        return 0;
    int most = kv_min(w / shrinker->fitted_w, h / shrinker->fitted_h), divisor = LARGEST_DIVISOR;
    while (divisor > 1 && divisor > most)
        divisor /= 2;
    return divisor;
}

static bool start(void *shrinker, int w, int h, kvga_error *error)
{
    return shrinker_start(shrinker, w, h, error);
}

static void take_row(void *user, int y, const kvga_argb *row, int w)
{
    picture_shrinker *shrinker = user;
    memcpy(shrinker->row, row, w * sizeof *row);
    shrinker_add_row(shrinker, y, 0, 1);
}

bool shrink_jpeg(picture_shrinker *self, FILE *file, kvga_error *error)
{
    kv_jpeg_taker taker = { self, plan, start, take_row, .accepts_damage = true };
    return kv_jpeg_read(file, &taker, error);
}
