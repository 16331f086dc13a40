/* BSAVE files of GET arrays. An array is a word for the width in bits, a word for the height, and
 * the pixels, rounded up to whole words. In a planar mode the width is that of one plane, and a row
 * has each plane in turn. Nothing says how many there are or how far apart, so a
 * layout is believed only if it accounts for all of the file. */
#include "base/divide.h"
#include "runtime/formats/format.h"
#include "runtime/formats/read/bsave.h"
#include "runtime/formats/read/unpack.h"

enum { HEADER_SIZE = 4, WORD = 2, MAX_W = 640, MAX_H = 480, BYTE = 8 };

static const kv_bsave_pixels screen13 = { BYTE, 1 }, screen12 = { 1, 4 };

typedef struct get_array {
    int width_bits, h;
    kv_bsave_pixels mode;
    size_t row_size, area; /* In bytes; 0 if its pixels cannot have that many bits. */
} get_array;

/* How far the arrays of one layout go. */
typedef struct array_walk {
    size_t stride; /* From each array to the next; 0 if only zeros come between them. */
    kv_bsave_pixels mode;
    int count;
    int64_t pixel_count;
    size_t slot_size; /* The greatest that divides every distance from one array to the next. */
    bool padded;
    kv_bytes rest; /* What they do not account for. */
} array_walk;

static get_array array_at(kv_bytes bytes, kv_bsave_pixels mode)
{
    if (bytes.size < HEADER_SIZE)
        return (get_array){ 0 };
    get_array array = { kv_le16(bytes.data), kv_le16(bytes.data + WORD), mode };
    if (array.width_bits == 0 || array.width_bits > MAX_W * 8 || array.h > MAX_H)
        return (get_array){ 0 };
    if (array.width_bits % mode.bits == 0 && (mode.bits == BYTE || array.width_bits <= MAX_W))
        array.row_size = (size_t)(array.width_bits + 7) / 8 * mode.planes;
    array.area = array.row_size * array.h;
    return array;
}

/* Four equal bytes are more likely to be pixels of one colour. */
bool kv_starts_like_get_array(kv_bytes body)
{
    return array_at(body, screen13).h > 0 && memcmp(body.data, body.data + 1, HEADER_SIZE - 1) != 0;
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

/* With an asset that has room, it adds the picture to that: a blank one if there are no pixels. */
static void add_array(array_walk *found, get_array array, kv_bytes pixels, kvga_asset *asset)
{
    int w = array.width_bits / array.mode.bits;
    found->count++;
    found->pixel_count += (int64_t)w * array.h;
    if (!asset)
        return;
    uint8_t *out = kv_asset_add_picture(asset, w, array.h);
    for (int y = 0; y < array.h && pixels.size > 0; y++, out += w) {
        uint8_t row[MAX_W];
        memset(row, 0, array.row_size);
        memcpy(row, pixels.data, kv_bytes_first(pixels, array.row_size).size);
        if (array.mode.planes > 1)
            kv_unpack_planes(out, row, w, array.mode.planes, array.row_size / array.mode.planes);
        else
            kv_unpack_pixels(out, row, w, array.mode.bits);
        pixels = kv_bytes_after(pixels, array.row_size);
    }
}

/* Given the size of a slot, each one that was never filled becomes a blank picture, so that those
 * after it keep the numbers that their program knew them by. */
static array_walk walk(kv_bytes body, kv_bsave_pixels mode, size_t stride, size_t slot_size,
                       kvga_asset *asset)
{
    array_walk found = { .stride = stride, .mode = mode, .rest = skip_zeros(body) };
    get_array first = array_at(found.rest, mode);
    size_t gap = body.size - found.rest.size, distance = 0;
    for (;;) {
        get_array array = array_at(found.rest, mode);
        size_t step = stride ? stride : packed_size(array);
        if (!fits(array, found.rest) || packed_size(array) > step)
            return found;
        found.padded |= found.count > 0 && gap > 0;
        found.slot_size = kv_common_divisor(found.slot_size, distance);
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
    bool is_stray =
        extra <= KV_BSAVE_HEADER_SIZE &&
        (int64_t)extra < found->pixel_count * found->mode.bits * found->mode.planes / 8 &&
        !array_at(found->rest, found->mode).area;
    return found->count > 0 && (extra < HEADER_SIZE || is_stray);
}

/* Where the first header comes again, for sets whose padding holds old pixels. Padding as large as
 * the picture is more likely to be the other planes of a 16-colour one. */
static size_t guess_stride(kv_bytes body, kv_bsave_pixels mode)
{
    get_array first = array_at(body, mode);
    kv_bytes near = kv_bytes_first(body, 2 * (HEADER_SIZE + first.area) - 1);
    for (size_t at = packed_size(first); first.area && at + HEADER_SIZE <= near.size; at += WORD) {
        if (memcmp(near.data + at, near.data, HEADER_SIZE) == 0)
            return at;
    }
    return 0;
}

static array_walk find_layout(kv_bytes body, kv_bsave_pixels mode)
{
    array_walk found = walk(body, mode, 0, 0, NULL);
    if (is_whole(&found))
        return found;
    array_walk slotted = walk(body, mode, guess_stride(skip_zeros(body), mode), 0, NULL);
    return is_whole(&slotted) ? slotted : found;
}

/* A common way to save a picture with its colours is to GET it into element 768 of an array that
 * starts with them. This returns that palette, or nothing. */
static kv_bytes leading_palette(kv_bytes body)
{
    kv_bytes palette = kv_bytes_first(body, KVGA_COLORS * KV_CHANNELS * WORD);
    kv_bytes rest = kv_bytes_after(body, palette.size);
    array_walk plain = find_layout(body, screen13), after = find_layout(rest, screen13);
    bool found = !is_whole(&plain) && is_whole(&after) &&
                 kv_palette6_detect(palette) == KVGA_FILE_PALETTE_BSAVE_INT;
    return kv_bytes_first(palette, found ? palette.size : 0);
}

kvga_file_format kv_get_arrays_detect(kv_bytes body)
{
    array_walk found = find_layout(kv_bytes_after(body, leading_palette(body).size), screen13);
    if (!is_whole(&found))
        return KVGA_FILE_AUTO;
    if (found.count == 1)
        return KVGA_FILE_BSAVE_GET;
    return found.padded ? KVGA_FILE_BSAVE_SET_PADDED : KVGA_FILE_BSAVE_SET_PACKED;
}

/* Whether a second array follows the first, whole or cut short. */
static bool is_set(kv_bytes body, const array_walk *found)
{
    size_t next_area = array_at(found->rest, found->mode).area;
    return found->count > 1 || (next_area > 0 && next_area == array_at(body, found->mode).area);
}

bool kv_starts_like_set(kv_bytes body)
{
    array_walk found = find_layout(body, screen13);
    return found.count > 0 && is_set(body, &found);
}

bool kv_is_filled_by_planar_arrays(kv_bytes body)
{
    size_t first_size = packed_size(array_at(body, screen12));
    array_walk found = find_layout(body, screen12);
    return is_whole(&found) && (found.count > 1 || kv_bsave_size_is_about(body.size, first_size));
}

static bool fail_with_reason(kv_bytes body, const array_walk *found, kvga_error *error)
{
    get_array first = array_at(body, found->mode), planar = array_at(body, screen12);
    get_array stopped_at = array_at(found->rest, found->mode);
    bool could_be_planar = planar.area > 0 && HEADER_SIZE + planar.area <= body.size;
    if (found->mode.planes == 1 && !is_set(body, found) && could_be_planar)
        return kv_fail(
            error, KVGA_ERROR_UNSUPPORTED,
            "not SCREEN 13 data: if it is a %dx%d planar GET array of SCREEN 7, 8, 9 or 12, read "
            "it as bsave-get-screen12%s",
            first.width_bits, first.h,
            found->count ? "; if it is one sprite and then old data, read it as bsave-get" : "");
    if (stopped_at.area)
        return kv_fail_format(error, "truncated: sprite %d is %dx%d, but only %zu bytes are left",
                              found->count + 1, stopped_at.width_bits / found->mode.bits,
                              stopped_at.h, found->rest.size - HEADER_SIZE);
    if (found->count > 0)
        return kv_fail_format(error,
                              "the %zu bytes after sprite %d are not such a GET array; read "
                              "it as bsave-get for the first sprite alone",
                              found->rest.size, found->count);
    return kv_fail_format(
        error, "not SCREEN 13 data: it is no GET array, screen or palette; if it "
               "is bare rows of 320 pixels, read it as bsave-screen, and if a few colours, as "
               "palette-bsave-int");
}

bool kv_bsave_arrays_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bsave bsave;
    if (!kv_bsave_open(&bsave, file, error))
        return false;
    if (kv_is_text_or_cga(&bsave))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "it is a text screen, from segment %X; if it is a picture of SCREEN 1 or 2, "
                       "read it as bsave-screen1 or bsave-screen2",
                       (unsigned)bsave.address >> 4);

    kv_bytes palette = leading_palette(bsave.body);
    kv_bytes body = kv_bytes_after(bsave.body, palette.size), from_first = skip_zeros(body);
    kv_bsave_pixels mode = kv_bsave_pixels_of(asset->format);
    size_t first_size = packed_size(array_at(from_first, mode));
    if (asset->format == KVGA_FILE_BSAVE_GET)
        body = from_first = kv_bytes_first(from_first, first_size);
    array_walk found = find_layout(body, mode);
    /* A planar array's size is hard to work out, so programs allow too much, and reuse it. */
    if (!is_whole(&found) && mode.planes > 1 && found.count == 1 &&
        !array_at(found.rest, mode).area) {
        asset->warning = "what follows its first array is no array, and is passed over";
        body = kv_bytes_first(from_first, first_size);
        found = find_layout(body, mode);
    }
    if (!is_whole(&found))
        return fail_with_reason(from_first, &found, error);

    size_t slot_size = found.slot_size >= first_size ? found.slot_size : 0;
    found = walk(body, mode, found.stride, slot_size, NULL);
    if (!kv_asset_reserve(asset, found.count, found.pixel_count, KV_INDEXED, error))
        return false;
    walk(body, mode, found.stride, slot_size, asset);
    asset->transparency[0] = KV_CLEAR_ENTRY;
    kv_give_basic_colors(asset);
    kv_take_palette(asset, palette);
    kv_take_palette(asset, bsave.appended);
    return true;
}
