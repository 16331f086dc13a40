/* BSAVE files of GET arrays. An array is a word for the width in bits, a word for the height, and
 * the pixels, rounded up to whole words. Nothing says how many there are or how far apart, so a
 * layout is believed only if it accounts for all of the file. */
#include "runtime/formats/format.h"
#include "runtime/formats/read/bsave.h"
#include "runtime/formats/read/unpack.h"

enum { HEADER_SIZE = 4, WORD = 2, MAX_W = 640, MAX_H = 480, PLANES = 4, SCREEN13 = 8 };

typedef struct get_array {
    int width_bits, h, depth;
    size_t row_size, area; /* In bytes; 0 if its pixels cannot have that many bits. */
} get_array;

/* How far the arrays of one layout go. */
typedef struct array_walk {
    size_t stride; /* From each array to the next; 0 if only zeros come between them. */
    int depth, count;
    int64_t pixel_count;
    size_t slot_size; /* The greatest that divides every distance from one array to the next. */
    bool padded;
    kv_bytes rest; /* What they do not account for. */
} array_walk;

static get_array array_at(kv_bytes bytes, int depth)
{
    if (bytes.size < HEADER_SIZE)
        return (get_array){ 0 };
    get_array array = { kv_le16(bytes.data), kv_le16(bytes.data + WORD), depth };
    if (array.width_bits == 0 || array.width_bits > MAX_W * 8 || array.h > MAX_H)
        return (get_array){ 0 };
    if (array.width_bits % depth == 0 && (depth == SCREEN13 || array.width_bits <= MAX_W))
        array.row_size = (size_t)(array.width_bits + 7) / 8;
    array.area = array.row_size * array.h;
    return array;
}

/* Four equal bytes are more likely to be pixels of one colour. */
bool kv_starts_like_get_array(kv_bytes body)
{
    return array_at(body, SCREEN13).h > 0 && memcmp(body.data, body.data + 1, HEADER_SIZE - 1) != 0;
}

static size_t packed_size(get_array array)
{
    return HEADER_SIZE + array.area + array.area % WORD;
}

/* A length that leaves out the array's header, or its last element, loses the end of the last row.
 * BLOAD leaves those pixels 0. */
static bool fits(get_array array, kv_bytes bytes)
{
    size_t may_lack = (size_t)kv_min(HEADER_SIZE, (int)array.row_size - 1);
    return array.area > 0 && HEADER_SIZE + array.area - may_lack <= bytes.size;
}

static kv_bytes skip_zeros(kv_bytes bytes)
{
    while (bytes.size >= WORD && kv_le16(bytes.data) == 0)
        bytes = kv_bytes_after(bytes, WORD);
    return bytes;
}

static size_t common_divisor(size_t a, size_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* With an asset that has room, it adds the picture to that: a blank one if there are no pixels. */
static void add_array(array_walk *found, get_array array, kv_bytes pixels, kvga_asset *asset)
{
    int w = array.width_bits / array.depth;
    found->count++;
    found->pixel_count += (int64_t)w * array.h;
    if (!asset)
        return;
    uint8_t *out = kv_asset_add_picture(asset, w, array.h);
    for (int y = 0; y < array.h && pixels.size > 0; y++, out += w) {
        int present = (int)kv_bytes_first(pixels, array.row_size).size * 8 / array.depth;
        kv_unpack_pixels(out, pixels.data, kv_min(w, present), array.depth);
        pixels = kv_bytes_after(pixels, array.row_size);
    }
}

/* Given the size of a slot, each one that was never filled becomes a blank picture, so that those
 * after it keep the numbers that their program knew them by. */
static array_walk walk(kv_bytes body, int depth, size_t stride, size_t slot_size, kvga_asset *asset)
{
    array_walk found = { .stride = stride, .depth = depth, .rest = skip_zeros(body) };
    get_array first = array_at(found.rest, depth);
    size_t gap = body.size - found.rest.size, distance = 0;
    for (;;) {
        get_array array = array_at(found.rest, depth);
        size_t step = stride ? stride : packed_size(array);
        if (!fits(array, found.rest) || packed_size(array) > step)
            return found;
        found.padded |= found.count > 0 && gap > 0;
        found.slot_size = common_divisor(found.slot_size, distance);
        for (; slot_size && gap >= slot_size; gap -= slot_size)
            add_array(&found, first, (kv_bytes){ 0 }, asset);
        add_array(&found, array, kv_bytes_after(found.rest, HEADER_SIZE), asset);

        kv_bytes next = skip_zeros(kv_bytes_after(found.rest, step));
        distance = found.rest.size - next.size;
        gap = distance > packed_size(array) ? distance - packed_size(array) : 0;
        found.rest = next;
    }
}

/* A length that is a little too great, often by the size of BSAVE's own header, takes in some other
 * memory. What could be a further array, or further planes, is not passed over. */
static bool is_whole(const array_walk *found)
{
    size_t extra = found->rest.size;
    bool is_stray = extra <= KV_BSAVE_HEADER_SIZE &&
                    (int64_t)extra < found->pixel_count * found->depth / 8 &&
                    !array_at(found->rest, found->depth).area;
    return found->count > 0 && (extra < HEADER_SIZE || is_stray);
}

/* Where the first header comes again, for sets whose padding holds old pixels. Padding as large as
 * the picture is more likely to be the other planes of a 16-colour one. */
static size_t guess_stride(kv_bytes body, int depth)
{
    get_array first = array_at(body, depth);
    kv_bytes near = kv_bytes_first(body, 2 * (HEADER_SIZE + first.area) - 1);
    for (size_t at = packed_size(first); first.area && at + HEADER_SIZE <= near.size; at += WORD) {
        if (memcmp(near.data + at, near.data, HEADER_SIZE) == 0)
            return at;
    }
    return 0;
}

static array_walk find_layout(kv_bytes body, int depth)
{
    array_walk found = walk(body, depth, 0, 0, NULL);
    if (is_whole(&found))
        return found;
    array_walk slotted = walk(body, depth, guess_stride(skip_zeros(body), depth), 0, NULL);
    return is_whole(&slotted) ? slotted : found;
}

/* A common way to save a picture with its colours is to GET it into element 768 of an array that
 * starts with them. This returns that palette, or nothing. */
static kv_bytes leading_palette(kv_bytes body)
{
    kv_bytes palette = kv_bytes_first(body, KVGA_COLORS * KV_CHANNELS * WORD);
    kv_bytes rest = kv_bytes_after(body, palette.size);
    array_walk plain = find_layout(body, SCREEN13), after = find_layout(rest, SCREEN13);
    bool found = !is_whole(&plain) && is_whole(&after) &&
                 kv_palette6_detect(palette) == KVGA_FILE_PALETTE_BSAVE_INT;
    return kv_bytes_first(palette, found ? palette.size : 0);
}

kvga_file_format kv_get_arrays_detect(kv_bytes body)
{
    array_walk found = find_layout(kv_bytes_after(body, leading_palette(body).size), SCREEN13);
    if (!is_whole(&found))
        return KVGA_FILE_AUTO;
    if (found.count == 1)
        return KVGA_FILE_BSAVE_GET;
    return found.padded ? KVGA_FILE_BSAVE_SET_PADDED : KVGA_FILE_BSAVE_SET_PACKED;
}

/* In the modes with 16 colours, the width counts pixels, and each row has four planes. */
static bool could_be_planar(kv_bytes body)
{
    get_array array = array_at(body, SCREEN13);
    size_t size = (size_t)(array.width_bits + 7) / 8 * PLANES * array.h;
    return size > 0 && array.width_bits <= MAX_W && HEADER_SIZE + size <= body.size;
}

static bool fail_with_reason(kv_bytes body, const array_walk *found, kvga_error *error)
{
    get_array first = array_at(body, found->depth),
              stopped_at = array_at(found->rest, found->depth);
    bool repeats = stopped_at.area > 0 && stopped_at.area == first.area;
    if (found->count <= 1 && !repeats && could_be_planar(body))
        return kv_fail(
            error, KVGA_ERROR_UNSUPPORTED,
            "not SCREEN 13 data: it has the shape of a %dx%d planar GET array of "
            "SCREEN 7, 8, 9 or 12%s",
            first.width_bits, first.h,
            found->count ? "; if it is one sprite and then old data, read it as bsave-get" : "");
    if (stopped_at.area)
        return kv_fail_format(error, "truncated: sprite %d is %dx%d, but only %zu bytes are left",
                              found->count + 1, stopped_at.width_bits / found->depth, stopped_at.h,
                              found->rest.size - HEADER_SIZE);
    if (found->count > 0)
        return kv_fail_format(error,
                              "the %zu bytes after sprite %d are not a SCREEN 13 GET array; read "
                              "it as bsave-get for the first sprite alone",
                              found->rest.size, found->count);
    return kv_fail_format(
        error, "not SCREEN 13 data: it is no GET array, screen or palette; if it "
               "is bare rows of 320 pixels, read it as bsave-screen, and if a few colours, as "
               "palette-bsave-int");
}

static void give_default_colors(kvga_asset *asset, int depth)
{
    kv_asset_make_greys(asset, 1 << depth);
    if (depth == 2) {
        asset->palette.colors[1] = 0x55ffff;
        asset->palette.colors[2] = 0xff55ff;
    }
}

bool kv_bsave_arrays_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, error) || !kv_bsave_check_mode(&bsave, error))
        return false;

    kv_bytes palette = leading_palette(bsave.body);
    kv_bytes body = kv_bytes_after(bsave.body, palette.size), from_first = skip_zeros(body);
    int depth = kv_get_array_depth(asset->format);
    size_t first_size = packed_size(array_at(from_first, depth));
    if (asset->format == KVGA_FILE_BSAVE_GET)
        body = from_first = kv_bytes_first(from_first, first_size);
    array_walk found = find_layout(body, depth);
    if (!is_whole(&found))
        return fail_with_reason(from_first, &found, error);

    size_t slot_size = found.slot_size >= first_size ? found.slot_size : 0;
    found = walk(body, depth, found.stride, slot_size, NULL);
    if (!kv_asset_reserve(asset, found.count, found.pixel_count, KV_INDEXED, error))
        return false;
    walk(body, depth, found.stride, slot_size, asset);
    asset->transparency[0] = KV_CLEAR_ENTRY;
    if (depth != SCREEN13)
        give_default_colors(asset, depth);
    kv_take_palette(asset, palette);
    kv_take_palette(asset, bsave.appended);
    return true;
}
