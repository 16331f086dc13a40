/* What the readers of each format provide and share. */
#pragma once

#include "base/buffer.h"
#include "runtime/formats/color/color.h"

/* Returns the format if the bytes are of the reader's family, and else KVGA_FILE_AUTO. */
typedef kvga_file_format kv_detector(kv_bytes file);

/* Fills an asset that is zeroed but for its format and that format's usual kind. It may be given
 * any bytes at all, and after a failure the caller destroys the asset. True-colour pictures are
 * left without indices. */
typedef bool kv_decoder(kvga_asset *asset, kv_bytes file, kvga_error *error);

kv_detector kv_bmp_detect, kv_pcx_detect, kv_bsave_detect, kv_xmode_detect, kv_psf1_detect,
    kv_raw_font_detect, kv_text_palette_detect, kv_palette6_detect, kv_palette8_detect,
    kv_aseprite_detect, kv_flic_detect, kv_bdf_detect, kv_bmfont_detect, kv_tga_detect;

kv_decoder kv_png_decode, kv_gif_decode, kv_bmp_decode, kv_pcx_decode, kv_lbm_decode,
    kv_bsave_screen_decode, kv_bsave_cga_decode, kv_bsave_planes_decode, kv_bsave_arrays_decode,
    kv_xmode_decode, kv_icons_decode, kv_binary_palette_decode, kv_riff_palette_decode,
    kv_text_palette_decode, kv_hex_palette_decode, kv_raw_font_decode, kv_psf1_decode,
    kv_psf2_decode, kv_aseprite_decode, kv_flic_decode, kv_bdf_decode, kv_tga_decode;

/* Opens the pictures that a file names, for the caller to destroy. The error names the picture. */
typedef struct kv_neighbors {
    kvga_asset *(*open)(const struct kv_neighbors *self, kv_bytes name, kvga_error *error);
    const char *path; /* Of the file that names them. */
} kv_neighbors;

/* kvga_asset_decode for a file that may name others. `neighbors` is NULL if there are none. */
kvga_asset *kv_asset_decode(kv_bytes file, const kvga_asset_desc *desc,
                            const kv_neighbors *neighbors, kvga_error *error);
bool kv_bmfont_decode(kvga_asset *asset, kv_bytes file, const kv_neighbors *neighbors,
                      kvga_error *error);

/* Fills a zeroed asset as a decoder does. The sheet may be changed. */
bool kv_font_from_sheet(kvga_asset *asset, kvga_asset *sheet, const kvga_font_sheet *layout,
                        kvga_error *error);

/* For a layout that has several readings, after it has been detected. Each changes the asset's
 * format where the data clearly says so, and sets its warning where the data cannot say. */
typedef void kv_weigher(kvga_asset *asset, kv_bytes file);
kv_weigher kv_weigh_array_depths, kv_weigh_array_planes, kv_weigh_cga_depths, kv_weigh_plane_count,
    kv_weigh_level_orders;

typedef enum kv_level_order {
    KV_LEVELS_IN_TRIPLES,
    KV_LEVELS_PLANAR,
    KV_LEVELS_UNCLEAR
} kv_level_order;
kv_level_order kv_level_order_of(const uint8_t *levels, int color_count);

/* Whether text starts with hexadecimal colours, comments aside. */
bool kv_has_hex_colors(kv_bytes file);

/* Whether a BSAVE body is fewer than 256 colours of three INTEGERs, and hardly a level's tiles. */
bool kv_is_short_palette(kv_bytes body);

/* The format of a BSAVE body that is wholly SCREEN 13 GET arrays; else KVGA_FILE_AUTO. */
kvga_file_format kv_get_arrays_detect(kv_bytes body);

/* Whether it starts as a GET array of any screen mode would. */
bool kv_starts_like_get_array(kv_bytes body);

/* Applies the file's mask plane, if it has one, to the picture that kv_lbm_decode made of it. */
bool kv_lbm_apply_mask(kvga_asset *asset, kv_bytes file, kvga_error *error);

/* Makes each pixel clear whose byte in `shown` is 0. It keeps its index if no pixel that shows has
 * the same, and else gets a free one. With none free, the asset becomes true colour. */
bool kv_asset_mask(kvga_asset *asset, const uint8_t *shown, kvga_error *error);

/* The colour cycles of an IFF picture: a range of neighbouring entries, and Deluxe Paint IV's list
 * of entries and colours. A chunk that is too short, or that would move no entry, adds none.
 * `from_pc` says that the picture is a PBM. The second fails only for lack of memory. */
void kv_lbm_read_crng(kvga_asset *asset, kv_bytes chunk, bool from_pc);
bool kv_lbm_read_drng(kvga_asset *asset, kv_bytes chunk, kvga_error *error);

/* Takes `count` colours of three bytes each, red first, as the asset's palette. */
void kv_asset_read_palette(kvga_asset *asset, const uint8_t *triples, int count);

/* Takes the bytes as the asset's palette if they are 256 binary colours, not all black, and no
 * more.
 */
void kv_take_palette(kvga_asset *asset, kv_bytes bytes);

/* Gives the asset a palette of even steps from black to white. */
void kv_asset_make_greys(kvga_asset *asset, int count);

/* Widens a palette that was read with six bits a channel. */
void kv_asset_widen_palette(kvga_asset *asset);

typedef enum kv_color_depth { KV_INDEXED, KV_TRUE_COLOR } kv_color_depth;

bool kv_check_picture_size(int64_t w, int64_t h, kvga_error *error);

/* Checks the limits, and makes room for `count` pictures with so many pixels between them. */
bool kv_asset_reserve(kvga_asset *asset, int64_t count, int64_t pixel_count, kv_color_depth depth,
                      kvga_error *error);

/* Adds a picture in that room, and returns its pixels, which are 0. */
uint8_t *kv_asset_add_picture(kvga_asset *asset, int w, int h);

/* All three steps, for pictures of one size. */
bool kv_asset_add_pictures(kvga_asset *asset, int64_t count, int64_t w, int64_t h,
                           kv_color_depth depth, kvga_error *error);

/* The same, with room for their delays. */
bool kv_asset_add_frames(kvga_asset *asset, int64_t count, int64_t w, int64_t h,
                         kv_color_depth depth, kvga_error *error);

/* Gives indexed pictures the true colours that their palette says. */
bool kv_asset_make_true_color(kvga_asset *asset, kvga_error *error);

#define kv_fail_format(error, ...) kv_fail(error, KVGA_ERROR_FORMAT, __VA_ARGS__)
#define kv_fail_truncated(error, part) kv_fail_format(error, "truncated: it ends in its %s", part)
