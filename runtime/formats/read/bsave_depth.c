/* Which screen mode a BSAVE file is from. A header gives the width in bits, so one array
 * can be a narrow picture of SCREEN 13, or a wider one of SCREEN 1, 2 or 11. Under the right
 * reading, pixels resemble their neighbours. So each reading is priced as a compressor would price
 * it. */
#include <math.h>

#include "runtime/formats/read/bsave.h"

enum { NEIGHBOURHOODS = 16, MOST_BYTES_PRICED = 8192 };
enum { LEAST_PLANAR_BYTES = 24, MOST_PLANAR_BYTES = 4 * KV_SEGMENT_SIZE };

/* A few bits either way say nothing, and nor does a tiny sprite. */
enum { CHANCE_BITS = 24, TELLING_BITS = 64 };

/* How often each guess at a pixel has been wrong and right, and what the pixels were otherwise. */
typedef struct pixel_model {
    int as_left[NEIGHBOURHOODS][2], as_above[NEIGHBOURHOODS][2];
    int others[KVGA_COLORS], other_count;
    int colors;
    float bits;
} pixel_model;

static bool guess(pixel_model *model, int outcomes[2], bool is_right)
{
    model->bits +=
        log2f((float)(outcomes[0] + outcomes[1] + 1) / ((float)outcomes[is_right] + 0.5f));
    outcomes[is_right]++;
    return is_right;
}

/* It is neither of the two that have been guessed. */
static void spell_out(pixel_model *model, int pixel, int left, int above)
{
    int choices = model->colors - 1, seen = model->other_count - model->others[left];
    if (above != left) {
        choices--;
        seen -= model->others[above];
    }
    float novelty = 2.0f / (float)choices;
    model->bits += log2f(((float)seen + 2) / ((float)model->others[pixel] + novelty));
    model->others[pixel]++;
    model->other_count++;
}

static int pixel_at(const kvga_surface *picture, int x, int y)
{
    return x >= 0 && x < picture->w && y >= 0 ? kvga_surface_row(picture, y)[x] : 0;
}

static void price_row(pixel_model *model, const kvga_surface *picture, int y)
{
    for (int x = 0; x < picture->w; x++) {
        int pixel = pixel_at(picture, x, y), left = pixel_at(picture, x - 1, y);
        int above = pixel_at(picture, x, y - 1), corner = pixel_at(picture, x - 1, y - 1);
        int near = (left == above) | (left == corner) << 1 | (above == corner) << 2 |
                   (above == pixel_at(picture, x + 1, y - 1)) << 3;
        if (guess(model, model->as_left[near], pixel == left))
            continue;
        if (above == left || !guess(model, model->as_above[near], pixel == above))
            spell_out(model, pixel, left, above);
    }
}

/* The same rows are priced at every depth. */
static float price_pictures(const kvga_asset *asset, int depth)
{
    pixel_model model = { .colors = 1 << depth };
    int bits = 0;
    for (int i = 0; i < asset->count; i++) {
        const kvga_surface *picture = &asset->pictures[i];
        for (int y = 0; y < picture->h && bits < MOST_BYTES_PRICED * 8; y++) {
            price_row(&model, picture, y);
            bits += picture->w * depth;
        }
    }
    return model.bits;
}

/* NULL if the file cannot be read so, or only in part. */
static kvga_asset *read_as(kv_bytes file, kv_decoder *decode, kvga_file_format format)
{
    kvga_asset *asset = kv_allocate(1, sizeof *asset, NULL);
    if (!asset)
        return NULL;
    asset->format = format;
    if (decode(asset, file, NULL) && !asset->warning)
        return asset;
    kvga_asset_destroy(asset);
    return NULL;
}

/* Infinite if the arrays cannot be read so. */
static float price_reading(kv_bytes file, kvga_file_format format)
{
    kvga_asset *asset = read_as(file, kv_bsave_arrays_decode, format);
    if (!asset)
        return INFINITY;
    kv_bsave_pixels pixels = kv_bsave_pixels_of(format);
    float bits = price_pictures(asset, pixels.bits * pixels.planes);
    kvga_asset_destroy(asset);
    return bits;
}

static kv_cga_verdict judge_cga(kv_bytes file, kv_decoder *decode, kvga_file_format screen1)
{
    kvga_asset *asset = read_as(file, decode, screen1);
    if (!asset)
        return (kv_cga_verdict){ .has_pairs = false, .is_sure = true };
    kv_cga_verdict verdict = kv_judge_cga_pixels(asset);
    kvga_asset_destroy(asset);
    return verdict;
}

/* Such as the tiles of a level, any two of which pass for a header. */
static bool are_small_integers(kv_bytes body)
{
    for (size_t i = 1; i < body.size; i += 2) {
        if (body.data[i] != 0)
            return false;
    }
    return true;
}

/* One pixel wide in SCREEN 13, but a letter's shape at one bit a pixel. */
static bool starts_with_sliver(kv_bytes body)
{
    enum { GLYPH_H = 5 };
    return body.size >= 4 && kv_le16(body.data) == 8 && kv_le16(body.data + 2) >= GLYPH_H;
}

/* A dither that repeats every four bits makes bytes whose halves are equal. In SCREEN 13 those are
 * only 14 colours, besides the first and the last. */
static bool is_patterned(kv_bytes body)
{
    enum { EQUAL_HALVES = 0x11, LEAST_BYTES = 16 };
    size_t mixed = 0, repeating = 0;
    for (size_t i = 0; i < body.size; i++) {
        bool is_mixed = body.data[i] != 0 && body.data[i] != UINT8_MAX;
        mixed += is_mixed;
        repeating += is_mixed && body.data[i] % EQUAL_HALVES == 0;
    }
    return repeating >= LEAST_BYTES && repeating > mixed / 2;
}

void kv_weigh_array_depths(kvga_asset *asset, kv_bytes file)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, NULL) || bsave.body.size > KV_SEGMENT_SIZE ||
        are_small_integers(bsave.body))
        return;
    float one = price_reading(file, KVGA_FILE_BSAVE_GET_SCREEN2);
    if (isinf(one))
        return;
    float two = price_reading(file, KVGA_FILE_BSAVE_GET_SCREEN1);
    float eight = price_reading(file, asset->format);
    float best = fminf(one, two);

    /* In real SCREEN 13 art, the other readings cost at least an eighth more. */
    if (best + CHANCE_BITS < eight * 0.95f) {
        kv_cga_verdict verdict =
            judge_cga(file, kv_bsave_arrays_decode, KVGA_FILE_BSAVE_GET_SCREEN1);
        asset->format =
            verdict.has_pairs ? KVGA_FILE_BSAVE_GET_SCREEN1 : KVGA_FILE_BSAVE_GET_SCREEN2;
        if (!verdict.is_sure)
            asset->warning = "its arrays could be of SCREEN 1, or of SCREEN 2 or 11: read it as "
                             "bsave-get-screen1 or as bsave-get-screen2 (--as)";
    } else if ((eight > TELLING_BITS && best < eight * 1.1f) || starts_with_sliver(bsave.body) ||
               is_patterned(bsave.body)) {
        asset->warning =
            "its arrays are taken as SCREEN 13, but could be of SCREEN 1, 2 or 11: "
            "read it as bsave-set-packed, bsave-get-screen1 or bsave-get-screen2 (--as)";
    }
}

/* As if it were all one picture of SCREEN 13, as wide as the first header says. */
static float price_as_bytes(kv_bytes body)
{
    int w = kv_max(kv_le16(body.data) / 8, 1);
    kvga_surface picture = { (uint8_t *)body.data, w, (int)(body.size / w) };
    return price_pictures(&(kvga_asset){ .pictures = &picture, .count = 1 }, 8);
}

/* A planar array with room to spare has the shape of a small SCREEN 13 one and then old pixels. */
kvga_file_format kv_planar_arrays_detect(kv_bytes file)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, NULL) || bsave.body.size < LEAST_PLANAR_BYTES ||
        bsave.body.size > MOST_PLANAR_BYTES || are_small_integers(bsave.body) ||
        kv_starts_like_set(bsave.body))
        return KVGA_FILE_AUTO;
    if (kv_is_filled_by_planar_arrays(bsave.body))
        return KVGA_FILE_BSAVE_GET_SCREEN12;
    float four = price_reading(file, KVGA_FILE_BSAVE_GET_SCREEN12);
    float two = price_reading(file, KVGA_FILE_BSAVE_GET_SCREEN10);
    float best = fminf(four, two);
    if (isinf(best) || best + CHANCE_BITS > price_as_bytes(bsave.body))
        return KVGA_FILE_AUTO;
    return two < four ? KVGA_FILE_BSAVE_GET_SCREEN10 : KVGA_FILE_BSAVE_GET_SCREEN12;
}

/* An array of two planes with room to spare is also one of four whose lower half is blank. */
void kv_weigh_array_planes(kvga_asset *asset, kv_bytes file)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, NULL) || kv_is_filled_by_planar_arrays(bsave.body))
        return;
    float four = price_reading(file, KVGA_FILE_BSAVE_GET_SCREEN12);
    float two = price_reading(file, KVGA_FILE_BSAVE_GET_SCREEN10);
    if (!isinf(four) && !isinf(two))
        asset->warning = "its array could have two planes or four: read it as bsave-get-screen10 "
                         "or as bsave-get-screen12 (--as)";
}

void kv_weigh_cga_depths(kvga_asset *asset, kv_bytes file)
{
    kv_cga_verdict verdict = judge_cga(file, kv_bsave_cga_decode, KVGA_FILE_BSAVE_SCREEN1);
    if (!verdict.has_pairs)
        asset->format = KVGA_FILE_BSAVE_SCREEN2;
    if (!verdict.is_sure)
        asset->warning = "it could be of SCREEN 1 or of SCREEN 2: read it as bsave-screen1 or as "
                         "bsave-screen2 (--as)";
}
