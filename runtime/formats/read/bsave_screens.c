/* BSAVE files of the video memory of SCREEN 1, 2 and 7 to 12. */
#include "runtime/formats/read/bsave.h"
#include "runtime/formats/read/unpack.h"

enum { CGA_START = 0xb8000, CGA_BANK = 0x2000, CGA_MEMORY = 2 * CGA_BANK };
enum { CGA_ROW_SIZE = 80, CGA_H = 200, PLANES = 4 };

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

/* In text, every second byte is an attribute, which is like the last one and unlike a character. */
static bool is_text(kv_bytes body)
{
    size_t unlike_attribute = 0, unlike_character = 0;
    for (size_t i = 3; i < body.size; i += 2) {
        unlike_attribute += body.data[i] != body.data[i - 2];
        unlike_character += body.data[i] != body.data[i - 1];
    }
    return unlike_character > body.size / 16 && unlike_attribute < unlike_character / 4;
}

/* A picture must reach into the second bank, which has the odd rows. */
bool kv_is_cga_screen(const kv_bsave *bsave)
{
    return bsave->address >= CGA_START && kv_is_video_memory(bsave->address) &&
           bsave->body.size > CGA_BANK + KV_BSAVE_SLACK && !is_text(bsave->body);
}

bool kv_bsave_cga_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bsave bsave;
    int bits = kv_bsave_pixels_of(asset->format).bits, w = CGA_ROW_SIZE * 8 / bits;
    if (!kv_bsave_open(&bsave, file, error) ||
        !kv_asset_add_pictures(asset, 1, w, CGA_H, KV_INDEXED, error))
        return false;

    uint8_t memory[CGA_MEMORY] = { 0 };
    size_t offset = kv_is_video_memory(bsave.address) ? bsave.address % CGA_MEMORY : 0;
    kv_bytes saved = kv_bytes_first(bsave.body, CGA_MEMORY - offset);
    memcpy(memory + offset, saved.data, saved.size);
    for (int y = 0; y < CGA_H; y++)
        kv_unpack_pixels(asset->pixels + y * w, memory + y % 2 * CGA_BANK + y / 2 * CGA_ROW_SIZE, w,
                         bits);
    kv_give_basic_colors(asset);
    return true;
}

typedef struct plane_shape {
    size_t row_size, rows;
    size_t page_size;
} plane_shape;

/* SCREEN 7; 8; 9 and 10; 11 and 12. */
static const plane_shape shapes[] = {
    { 40, 200, 0x2000 },
    { 80, 200, 0x4000 },
    { 80, 350, 0x8000 },
    { 80, 480, 0xa000 },
};

/* NULL if no screen's planes have about that size. */
static const plane_shape *shape_of(size_t size)
{
    for (size_t i = 0; i < KV_COUNT(shapes); i++) {
        if (kv_bsave_size_is_about(size, shapes[i].row_size * shapes[i].rows) ||
            kv_bsave_size_is_about(size, shapes[i].page_size))
            return &shapes[i];
    }
    return NULL;
}

typedef struct planes {
    const plane_shape *shape;
    kv_bytes bytes[PLANES];
    int count;
    kv_bytes rest;
} planes;

/* A file may end with its header again, and with a mark. So the next file starts at the last copy
 * of the header that is near. Returns what follows that, or nothing. */
static kv_bytes next_joined_body(kv_bytes rest, const uint8_t *header, size_t length)
{
    for (int gap = KV_BSAVE_HEADER_SIZE + 1; gap >= 0; gap--) {
        kv_bytes next = kv_bytes_after(rest, gap);
        if (next.size >= KV_BSAVE_HEADER_SIZE + length &&
            memcmp(next.data, header, KV_BSAVE_HEADER_SIZE) == 0)
            return kv_bytes_after(next, KV_BSAVE_HEADER_SIZE);
    }
    return (kv_bytes){ 0 };
}

/* BSAVE reads one plane at a time, so a screen is four files, which may have been joined. */
static planes joined_planes(kv_bytes file)
{
    size_t length = kv_bsave_length(file);
    planes found = { .shape = shape_of(length), .rest = kv_bytes_first(file, 0) };
    kv_bytes body = kv_bytes_after(file, KV_BSAVE_HEADER_SIZE);
    while (found.shape && found.count < PLANES && body.size >= length) {
        found.bytes[found.count++] = kv_bytes_first(body, length);
        found.rest = kv_bytes_after(body, length);
        body = next_joined_body(found.rest, file.data, length);
    }
    return found;
}

/* All four in one array, to which a program has copied them. */
static planes planes_in_turn(kv_bytes body)
{
    planes found = { .shape = shape_of(body.size / PLANES), .rest = kv_bytes_first(body, 0) };
    size_t size = found.shape ? found.shape->row_size * found.shape->rows : 0;
    for (; found.shape && found.count < PLANES; found.count++)
        found.bytes[found.count] = kv_bytes_first(kv_bytes_after(body, found.count * size), size);
    return found;
}

/* Only the left edge is compared, where a picture of tiles does not repeat at a shorter distance.
 */
static bool has_shorter_rows(kv_bytes body, size_t row_size)
{
    size_t nine_tenths = count_changes(body, row_size, KV_SCREEN13_W) * 9 / 10;
    return count_changes(body, row_size, row_size) < nine_tenths ||
           count_changes(body, row_size, 2 * row_size) < nine_tenths;
}

/* One plane has the address of a short SCREEN 13 picture. But it has one of a few sizes, and its
 * bytes resemble those one or two of its own shorter rows away. */
bool kv_has_bit_planes(kv_bytes file)
{
    planes found = joined_planes(file);
    return found.count > 1 ||
           (found.count == 1 && has_shorter_rows(found.bytes[0], found.shape->row_size));
}

void kv_weigh_plane_count(kvga_asset *asset, kv_bytes file)
{
    if (joined_planes(file).count == 1)
        asset->warning = "it is one bit plane, which is a whole picture only in SCREEN 11: for 16 "
                         "colours, join the files of planes 0 to 3 with cat";
}

static void add_plane(kvga_asset *asset, kv_bytes bytes, int plane)
{
    for (size_t i = 0; i < asset->pixel_count && i / 8 < bytes.size; i++)
        asset->pixels[i] |= (bytes.data[i / 8] >> (7 - i % 8) & 1) << plane;
}

bool kv_bsave_planes_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, error))
        return false;
    planes found = joined_planes(file);
    if (found.count == 0)
        found = planes_in_turn(bsave.body);
    if (found.count == 0)
        return kv_fail_format(error,
                              "its %zu bytes are not one bit plane of SCREEN 7 to 12, or four: a "
                              "plane has 8000, 16000, 28000 or 38400",
                              bsave.body.size);
    if (next_joined_body(found.rest, file.data, 0).size > KV_BSAVE_SLACK)
        return kv_fail_format(error, "the file after that of plane %d is %s", found.count - 1,
                              found.count < PLANES ? "truncated" : "one too many");

    const plane_shape *shape = found.shape;
    if (!kv_asset_add_pictures(asset, 1, (int)shape->row_size * 8, (int)shape->rows, KV_INDEXED,
                               error))
        return false;
    for (int plane = 0; plane < found.count; plane++)
        add_plane(asset, found.bytes[plane], plane);
    if (found.count <= 2)
        kv_asset_make_greys(asset, 1 << found.count);
    return true;
}
