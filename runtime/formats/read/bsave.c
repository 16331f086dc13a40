#include "runtime/formats/read/bsave.h"

static uint32_t address_of(kv_bytes file)
{
    return (uint32_t)kv_le16(file.data + 1) * 16 + kv_le16(file.data + 3);
}

bool kv_bsave_open(kv_bsave *bsave, kv_bytes file, kvga_error *error)
{
    if (file.data[0] != KV_BSAVE_MARK)
        return kv_fail_format(error, "not a BSAVE file: it does not start with the byte FD");
    if (file.size < KV_BSAVE_HEADER_SIZE)
        return kv_fail_truncated(error, "BSAVE header");

    kv_bytes rest = kv_bytes_after(file, KV_BSAVE_HEADER_SIZE);
    size_t length = kv_bsave_length(file);
    /* Newer BASICs save 64 KB and more, and the length wraps round. */
    if (rest.size > length)
        length += (rest.size - length) / KV_SEGMENT_SIZE * KV_SEGMENT_SIZE;
    if (length == 0)
        return kv_fail_format(error, "its BSAVE header says that it is empty");
    if (rest.size < length)
        return kv_fail_format(error, "truncated: it has %zu of the %zu bytes that BSAVE wrote",
                              rest.size, length);

    /* GW-BASIC repeats the header. */
    kv_bytes appended = kv_bytes_after(rest, length);
    if (appended.size >= KV_BSAVE_HEADER_SIZE &&
        memcmp(appended.data, file.data, KV_BSAVE_HEADER_SIZE) == 0)
        appended = kv_bytes_after(appended, KV_BSAVE_HEADER_SIZE);
    /* DOS's BASICs end the file with a mark, and what is added later may come after that. A palette
     * that merely starts with the same byte has a round size. */
    if (appended.size % KVGA_COLORS && appended.data[0] == KV_DOS_END_OF_FILE)
        appended = kv_bytes_after(appended, 1);
    *bsave = (kv_bsave){ address_of(file), kv_bytes_first(rest, length), appended };
    return true;
}

kv_bsave_pixels kv_bsave_pixels_of(kvga_file_format format)
{
    switch (format) {
    case KVGA_FILE_BSAVE_SCREEN1:
    case KVGA_FILE_BSAVE_GET_SCREEN1:
        return (kv_bsave_pixels){ 2, 1 };
    case KVGA_FILE_BSAVE_SCREEN2:
    case KVGA_FILE_BSAVE_GET_SCREEN2:
        return (kv_bsave_pixels){ 1, 1 };
    case KVGA_FILE_BSAVE_GET_SCREEN10:
        return (kv_bsave_pixels){ 1, 2 };
    case KVGA_FILE_BSAVE_GET_SCREEN12:
        return (kv_bsave_pixels){ 1, 4 };
    default:
        return (kv_bsave_pixels){ 8, 1 };
    }
}

void kv_give_basic_colors(kvga_asset *asset)
{
    kv_bsave_pixels pixels = kv_bsave_pixels_of(asset->format);
    int depth = pixels.bits * pixels.planes;
    if (depth <= 2)
        kv_asset_make_greys(asset, 1 << depth);
    if (pixels.bits == 2) {
        asset->palette.colors[1] = 0x55ffff;
        asset->palette.colors[2] = 0xff55ff;
    }
}
