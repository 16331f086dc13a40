#include "runtime/formats/read/bsave.h"

enum { TEXT_AND_CGA_START = KV_VIDEO_START + KV_SEGMENT_SIZE };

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
    size_t length = kv_le16(file.data + 5);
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

/* How many of the first `columns` bytes of each SCREEN 13 row differ from the byte so far back. */
static size_t count_changes(kv_bytes bytes, size_t columns, size_t distance)
{
    size_t changes = 0;
    for (size_t row = KV_SCREEN13_W; row + columns <= bytes.size; row += KV_SCREEN13_W) {
        for (size_t i = row; i < row + columns; i++)
            changes += bytes.data[i] != bytes.data[i - distance];
    }
    return changes;
}

/* Only the left edge is compared, where a picture of tiles does not repeat at a shorter distance.
 */
static bool has_shorter_rows(kv_bytes body, size_t row_size)
{
    size_t nine_tenths = count_changes(body, row_size, KV_SCREEN13_W) * 9 / 10;
    return count_changes(body, row_size, row_size) < nine_tenths ||
           count_changes(body, row_size, 2 * row_size) < nine_tenths;
}

/* A bit plane of a 16-colour screen has the address of a short SCREEN 13 picture. But it has one of
 * a few sizes, and its bytes resemble those one or two of its own shorter rows away. */
static bool is_bit_plane(kv_bytes body)
{
    static const struct {
        size_t row_size, rows;
    } planes[] = { { 40, 200 }, { 80, 200 }, { 80, 350 }, { 80, 480 } };

    for (size_t i = 0; i < KV_COUNT(planes); i++) {
        if (kv_bsave_size_is_about(body.size, planes[i].row_size * planes[i].rows))
            return has_shorter_rows(body, planes[i].row_size);
    }
    return false;
}

bool kv_bsave_check_mode(const kv_bsave *bsave, kvga_error *error)
{
    if (!kv_is_video_memory(bsave->address))
        return true;
    if (bsave->address >= TEXT_AND_CGA_START)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "not SCREEN 13 data: it is a text or CGA screen, from segment %X",
                       (unsigned)bsave->address >> 4);
    if (is_bit_plane(bsave->body))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "not SCREEN 13 data: it is one bit plane of a SCREEN 7 to 12 picture");
    return true;
}
