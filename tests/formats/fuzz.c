/* A program called fuzz-NAME reads its input as each format with NAME in its own name, and as
 * whatever detection takes it for. What loads must also save and load again the same. */
#include <kmsvga/asset.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/formats/read/decoder.h"

enum { ROUND_TRIP_PIXELS = 1 << 12 }; /* More would only slow the search. */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_round_trip(const kvga_asset *asset)
{
    size_t size;
    void *file = kvga_asset_encode(asset, "", KVGA_FILE_XMODE_IMAGE, &size, NULL);
    kvga_asset *copy =
        kvga_asset_decode(file, size, &(kvga_asset_desc){ KVGA_FILE_XMODE_IMAGE }, NULL);
    if (!copy || copy->count != asset->count || copy->pixel_count != asset->pixel_count ||
        memcmp(copy->pixels, asset->pixels, asset->pixel_count) != 0)
        abort();
    kvga_asset_destroy(copy);
    free(file);
}

/* Every page of a BMFont is this one. */
static kvga_asset *open_page(const kv_neighbors *self, kv_bytes name, kvga_error *error)
{
    (void)self;
    kvga_asset *page = kv_allocate(1, sizeof *page, error);
    if (!page || !kv_asset_add_pictures(page, 1, 64, 64, KV_TRUE_COLOR, error))
        abort();
    for (size_t i = 0; i < page->pixel_count; i++)
        page->true_colors[i] = (kvga_argb)(i * name.size) * 0x9e3779b1;
    return page;
}

static void print_in(const kvga_font *font)
{
    static uint8_t pixels[40][40];
    kvga_print(&(kvga_surface){ pixels[0], 40, 40 }, (kvga_rect){ 2, 2, 36, 36 },
               &(kvga_text_style){ font, 1, .outline = 2 }, "AB ab-01 é?");
}

static void try_format(const uint8_t *data, size_t size, kvga_file_format format)
{
    kvga_error error = { 0 };
    kvga_asset *asset = kv_asset_decode((kv_bytes){ data, size }, &(kvga_asset_desc){ format },
                                        &(kv_neighbors){ open_page }, &error);
    if (!asset && (error.code == KVGA_OK || !error.message[0]))
        abort();
    if (asset && asset->count > 0 && asset->pixel_count <= ROUND_TRIP_PIXELS)
        check_round_trip(asset);
    if (asset && asset->kind == KVGA_ASSET_FONT)
        print_in(&asset->font);
    if (asset)
        kvga_asset_cycle(asset, size * 1000, &(kvga_palette){ 0 });
    kvga_asset_destroy(asset);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_format(data, size, KVGA_FILE_AUTO);
    const char *family = program_invocation_short_name + strlen("fuzz-");
    for (int format = 0; kvga_file_format_name(format); format++) {
        if (strstr(kvga_file_format_name(format), family))
            try_format(data, size, format);
    }
    return 0;
}
