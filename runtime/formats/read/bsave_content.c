/* What a BSAVE file holds, and the ones that hold a screen of SCREEN 13. */
#include "runtime/formats/read/bsave.h"

enum { SCREEN_SIZE = KV_SCREEN13_W * KV_SCREEN13_H, PALETTE_SIZE = KVGA_COLORS * KV_CHANNELS };

/* What is damaged or is no picture counts as a set, whose reader says what is wrong. */
kvga_file_format kv_bsave_detect(kv_bytes file)
{
    if (file.data[0] != KV_BSAVE_MARK)
        return KVGA_FILE_AUTO;
    kv_bsave bsave;
    bool opens = kv_bsave_open(&bsave, file, NULL);
    bool is_exact = opens && bsave.appended.size <= KV_BSAVE_SLACK;
    /* A raw palette may start with the mark, but hardly with the usual offset of 0 too. */
    if (kv_palette8_detect(file) && !is_exact && kv_le16(file.data + 3) != 0)
        return KVGA_FILE_AUTO;
    if (!opens)
        return KVGA_FILE_BSAVE_SET_PACKED;
    if (kv_is_text_or_cga(&bsave))
        return kv_is_cga_screen(&bsave) ? KVGA_FILE_BSAVE_SCREEN1 : KVGA_FILE_BSAVE_SET_PACKED;
    if (kv_is_video_memory(bsave.address))
        return kv_has_bit_planes(file) ? KVGA_FILE_BSAVE_PLANES : KVGA_FILE_BSAVE_SCREEN;

    /* The first levels of a palette can pass for a tiny sprite, but hardly the other way round. */
    kvga_file_format palette = kv_palette6_detect(bsave.body);
    if (palette == KVGA_FILE_PALETTE_BSAVE_INT)
        return palette;
    kvga_file_format format = kv_get_arrays_detect(bsave.body);
    if (format == KVGA_FILE_AUTO)
        format = palette;
    if (format != KVGA_FILE_AUTO)
        return format;
    if (kv_is_short_palette(bsave.body))
        return KVGA_FILE_PALETTE_BSAVE_INT;
    format = kv_planar_arrays_detect(file);
    if (format != KVGA_FILE_AUTO)
        return format;

    size_t size = bsave.body.size;
    bool is_screen_buffer = kv_bsave_size_is_about(size, SCREEN_SIZE) ||
                            kv_bsave_size_is_about(size, SCREEN_SIZE + PALETTE_SIZE);
    return is_screen_buffer && !kv_starts_like_get_array(bsave.body) ? KVGA_FILE_BSAVE_SCREEN
                                                                     : KVGA_FILE_BSAVE_SET_PACKED;
}

bool kv_bsave_screen_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, error))
        return false;

    /* A part of a screen keeps its place in the row. */
    size_t x =
        kv_is_video_memory(bsave.address) ? (bsave.address - KV_VIDEO_START) % KV_SCREEN13_W : 0;
    kv_bytes pixels = kv_bytes_first(bsave.body, SCREEN_SIZE - x);
    int rows = (int)(x + pixels.size + KV_SCREEN13_W - 1) / KV_SCREEN13_W;
    if (!kv_asset_add_pictures(asset, 1, KV_SCREEN13_W, rows, KV_INDEXED, error))
        return false;
    memcpy(asset->pixels + x, pixels.data, pixels.size);

    kv_take_palette(asset, kv_bytes_after(bsave.body, SCREEN_SIZE));
    kv_take_palette(asset, bsave.appended);
    return true;
}
