/* The container that BASIC's BSAVE writes: a copy of some memory, and where that was. */
#pragma once

#include "runtime/formats/format.h"
#include "runtime/formats/read/decoder.h"

enum { KV_SEGMENT_SIZE = 0x10000, KV_VIDEO_START = KV_VIDEO_SEGMENT << 4 };

/* DIM gives an array one element more than is asked for, and lengths are often one off. */
enum { KV_BSAVE_SLACK = 2 };

static inline bool kv_bsave_size_is_about(size_t size, size_t wanted)
{
    return size + KV_BSAVE_SLACK >= wanted && size <= wanted + KV_BSAVE_SLACK;
}

static inline bool kv_is_video_memory(uint32_t address)
{
    return address >= KV_VIDEO_START && address < KV_VIDEO_START + 2 * KV_SEGMENT_SIZE;
}

/* How a screen mode stores a row: each of its planes in turn, with so many bits of each pixel. */
typedef struct kv_bsave_pixels {
    int bits, planes;
} kv_bsave_pixels;

kv_bsave_pixels kv_bsave_pixels_of(kvga_file_format format);

/* The colours that BASIC starts the asset's mode with, where they are not the VGA's default. */
void kv_give_basic_colors(kvga_asset *asset);

typedef struct kv_bsave {
    uint32_t address;
    kv_bytes body;
    kv_bytes appended; /* What a program added to the file afterwards. */
} kv_bsave;

bool kv_bsave_open(kv_bsave *bsave, kv_bytes file, kvga_error *error);

/* The length in the header, which the file must have. */
static inline size_t kv_bsave_length(kv_bytes file)
{
    return kv_le16(file.data + 5);
}

/* Whether it is from the segments of text and the CGA modes. */
static inline bool kv_is_text_or_cga(const kv_bsave *bsave)
{
    return kv_is_video_memory(bsave->address) && bsave->address >= KV_VIDEO_START + KV_SEGMENT_SIZE;
}

bool kv_is_cga_screen(const kv_bsave *bsave);

typedef struct kv_cga_verdict {
    bool has_pairs; /* Two bits are one pixel, as in SCREEN 1. */
    bool is_sure;
} kv_cga_verdict;

/* Takes pictures that have been read as SCREEN 1. */
kv_cga_verdict kv_judge_cga_pixels(const kvga_asset *asset);

/* For a file from segment A000: whether it is of SCREEN 7 to 12. */
bool kv_has_bit_planes(kv_bytes file);

/* The format of a file that is wholly GET arrays of several planes; else KVGA_FILE_AUTO. */
kvga_file_format kv_planar_arrays_detect(kv_bytes file);

/* Whether two arrays of SCREEN 13 start the body, whatever comes after them. */
bool kv_starts_like_set(kv_bytes body);

/* Whether the body is one array of four planes and nothing more, or several side by side. */
bool kv_is_filled_by_planar_arrays(kv_bytes body);
