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

/* The bits of a pixel. */
static inline int kv_get_array_depth(kvga_file_format format)
{
    return format == KVGA_FILE_BSAVE_GET_SCREEN2   ? 1
           : format == KVGA_FILE_BSAVE_GET_SCREEN1 ? 2
                                                   : 8;
}

typedef struct kv_bsave {
    uint32_t address;
    kv_bytes body;
    kv_bytes appended; /* What a program added to the file afterwards. */
} kv_bsave;

bool kv_bsave_open(kv_bsave *bsave, kv_bytes file, kvga_error *error);

/* Fails, with the reason, if it is the video memory of another screen mode. */
bool kv_bsave_check_mode(const kv_bsave *bsave, kvga_error *error);
