/* The images and icon files of the X-Mode library for Turbo Pascal. An image is words for its size
 * in bytes, its width and its height, and then its pixels. */
#include "runtime/formats/format.h"
#include "runtime/formats/read/decoder.h"

enum {
    HEADER_SIZE = 6,
    ICON_AREA = KV_ICON_SIZE * KV_ICON_SIZE,
    PASCAL_BLOCK_SIZE = 128, /* Untyped files are written in blocks of this size by default. */
};

/* The bytes of the image that starts here, with its header; 0 if there is none. */
static size_t image_size(kv_bytes bytes)
{
    if (bytes.size < HEADER_SIZE)
        return 0;
    uint32_t area = (uint32_t)kv_le16(bytes.data + 2) * kv_le16(bytes.data + 4);
    return area > 0 && area == kv_le16(bytes.data) ? HEADER_SIZE + area : 0;
}

/* Counts the whole images at the start of `rest`, and leaves it after them. */
static int skip_images(kv_bytes *rest)
{
    int count = 0;
    for (size_t size; (size = image_size(*rest)) && size <= rest->size; count++)
        *rest = kv_bytes_after(*rest, size);
    return count;
}

kvga_file_format kv_xmode_detect(kv_bytes file)
{
    kv_bytes rest = file;
    skip_images(&rest);
    bool found = image_size(file) && (rest.size == 0 || !kv_palette6_detect(file));
    return found ? KVGA_FILE_XMODE_IMAGE : KVGA_FILE_AUTO;
}

bool kv_xmode_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bytes rest = file;
    int count = skip_images(&rest);
    if (image_size(rest))
        return kv_fail_truncated(error, "pixels");
    if (count == 0)
        return kv_fail_format(error, "not an X-Mode image: its size is not width times height");
    bool is_padded = rest.size < PASCAL_BLOCK_SIZE && file.size % PASCAL_BLOCK_SIZE == 0;
    if (rest.size > 0 && !is_padded)
        return kv_fail_format(error, "the %zu bytes after image %d are not an X-Mode image",
                              rest.size, count);

    size_t pixel_count = file.size - rest.size - (size_t)count * HEADER_SIZE;
    if (!kv_asset_reserve(asset, count, (int64_t)pixel_count, KV_INDEXED, error))
        return false;
    for (int i = 0; i < count; i++, file = kv_bytes_after(file, image_size(file))) {
        int w = kv_le16(file.data + 2), h = kv_le16(file.data + 4);
        if (!kv_check_picture_size(w, h, error))
            return false;
        memcpy(kv_asset_add_picture(asset, w, h), file.data + HEADER_SIZE, (size_t)w * h);
    }
    asset->transparency[0] = KV_CLEAR_ENTRY;
    return true;
}

/* The library's manual does not say whether each icon has an image's header, so both are read. */
bool kv_icons_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (!kv_bytes_start_with(file, KV_ICON_SIGNATURE))
        return kv_fail_format(error, "not an icon file: it does not start with " KV_ICON_SIGNATURE);
    kv_bytes records = kv_bytes_after(file, strlen(KV_ICON_SIGNATURE));
    bool has_headers = image_size(records) == HEADER_SIZE + ICON_AREA ||
                       records.size >= (size_t)KV_ICON_COUNT * (HEADER_SIZE + ICON_AREA);
    size_t record_size = ICON_AREA + (has_headers ? HEADER_SIZE : 0);
    if (records.size < KV_ICON_COUNT * record_size)
        return kv_fail_format(error, "truncated: it has %zu of %d icons",
                              records.size / record_size, KV_ICON_COUNT);
    if (records.size >= KV_ICON_COUNT * record_size + PASCAL_BLOCK_SIZE)
        return kv_fail_format(error, "it is too long for %d icons", KV_ICON_COUNT);

    if (!kv_asset_add_pictures(asset, KV_ICON_COUNT, KV_ICON_SIZE, KV_ICON_SIZE, KV_INDEXED, error))
        return false;
    for (size_t i = 0; i < KV_ICON_COUNT; i++)
        memcpy(asset->pictures[i].pixels, records.data + (i + 1) * record_size - ICON_AREA,
               ICON_AREA);
    asset->transparency[0] = KV_CLEAR_ENTRY;
    return true;
}
