/* Bitmap fonts: dumps of a VGA's character memory, and the Linux console's PSF. */
#include <stdlib.h>

#include "base/utf8.h"
#include "runtime/formats/read/font/build.h"

enum {
    MAX_CODES = 0x110000,
    RAW_GLYPHS = 256,
    RAW_MIN_H = 5,
    RAW_MAX_H = 32,
    ASCII_FONT_SIZE = KV_ASCII_END * 8, /* The PC BIOS has only the first half of its 8x8 font. */
};

/* Takes the glyphs off the front of `rest`. */
static bool read_glyphs(kvga_font *font, kv_bytes *rest, uint32_t count, uint32_t w, uint32_t h,
                        kvga_error *error)
{
    if (count == 0 || w == 0 || h == 0)
        return kv_fail_format(error, "the font has no pixels");
    if (count > KVGA_ASSET_MAX_COUNT || w > KV_MAX_GLYPH_SIZE || h > KV_MAX_GLYPH_SIZE)
        return kv_font_fail_limit(error);
    size_t size = (size_t)count * h * ((w + 7) / 8);
    if (rest->size < size)
        return kv_fail_truncated(error, "glyphs");

    uint8_t *bits = kv_allocate(size, 1, error);
    if (!bits)
        return false;
    memcpy(bits, rest->data, size);
    *font = (kvga_font){ .w = (int)w, .h = (int)h, .count = (int)count, .bits = bits };
    *rest = kv_bytes_after(*rest, size);
    return true;
}

static size_t raw_glyph_count(kv_bytes file)
{
    return file.size == ASCII_FONT_SIZE ? KV_ASCII_END : RAW_GLYPHS;
}

static bool is_blank(const uint8_t *rows, size_t h)
{
    return rows[0] == 0 && memcmp(rows, rows + 1, h - 1) == 0;
}

kvga_file_format kv_raw_font_detect(kv_bytes file)
{
    size_t h = file.size / raw_glyph_count(file);
    bool found = file.size % RAW_GLYPHS == 0 && h >= RAW_MIN_H && h <= RAW_MAX_H &&
                 is_blank(file.data + ' ' * h, h) && !is_blank(file.data + 'A' * h, h);
    return found ? KVGA_FILE_FONT_RAW : KVGA_FILE_AUTO;
}

bool kv_raw_font_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (file.size % RAW_GLYPHS)
        return kv_fail_format(error, "not a raw font: %zu bytes are not %d glyphs of one height",
                              file.size, RAW_GLYPHS);
    size_t count = raw_glyph_count(file);
    return read_glyphs(&asset->font, &file, count, 8, file.size / count, error);
}

/* A Unicode table has, for each glyph, its characters, then sequences that it stands for, each
 * after a mark, and then another mark. A reader takes one item off the table. */
enum { START_OF_SEQUENCE = 0xfffe, END_OF_GLYPH = 0xffff, END_OF_TABLE = -1 };
typedef int32_t item_reader(kv_bytes *table);

static int32_t next_psf1_item(kv_bytes *table)
{
    int32_t item = table->size >= 2 ? kv_le16(table->data) : END_OF_TABLE;
    *table = kv_bytes_after(*table, 2);
    return item;
}

static int32_t next_psf2_item(kv_bytes *table)
{
    enum { LONGEST_CHARACTER = 4, FIRST_MARK = 0xfe };
    if (table->size == 0)
        return END_OF_TABLE;
    char text[LONGEST_CHARACTER + 1] = { 0 };
    memcpy(text, table->data, kv_bytes_first(*table, LONGEST_CHARACTER).size);
    const char *after = text;
    int32_t item = table->data[0] >= FIRST_MARK ? START_OF_SEQUENCE + table->data[0] - FIRST_MARK
                                                : (int32_t)kv_utf8_next(&after);
    *table = kv_bytes_after(*table, after > text ? (size_t)(after - text) : 1);
    return item;
}

/* Counts the characters, and stores them if there is somewhere to. -1 if the table ends early. */
static int list_codes(kvga_glyph_code *codes, kv_bytes table, int glyphs, item_reader *next)
{
    int count = 0;
    for (int glyph = 0; glyph < glyphs; glyph++) {
        bool in_sequence = false;
        for (int32_t item; (item = next(&table)) != END_OF_GLYPH;) {
            if (item == END_OF_TABLE)
                return -1;
            in_sequence |= item == START_OF_SEQUENCE;
            if (codes && !in_sequence)
                codes[count] = (kvga_glyph_code){ (uint32_t)item, (uint32_t)glyph };
            count += !in_sequence;
        }
    }
    return count;
}

static bool read_table(kvga_font *font, kv_bytes table, item_reader *next, kvga_error *error)
{
    int count = list_codes(NULL, table, font->count, next);
    if (count < 0)
        return kv_fail_truncated(error, "Unicode table");
    if (count > MAX_CODES)
        return kv_fail(error, KVGA_ERROR_LIMIT, "its table has more characters than Unicode");
    if (count == 0)
        return true;
    kvga_glyph_code *codes = kv_allocate(count, sizeof *codes, error);
    if (!codes)
        return false;
    list_codes(codes, table, font->count, next);
    kv_font_take_codes(font, codes, count);
    return true;
}

enum { PSF1_HEADER_SIZE = 4, PSF1_HAS_512 = 0x01, PSF1_HAS_TABLE = 0x06 };

kvga_file_format kv_psf1_detect(kv_bytes file)
{
    bool found = kv_bytes_start_with(file, "\x36\x04") &&
                 (file.size < PSF1_HEADER_SIZE || file.data[2] <= (PSF1_HAS_512 | PSF1_HAS_TABLE));
    return found ? KVGA_FILE_FONT_PSF1 : KVGA_FILE_AUTO;
}

bool kv_psf1_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (!kv_psf1_detect(file))
        return kv_fail_format(error, "not a PSF1 font");
    if (file.size < PSF1_HEADER_SIZE)
        return kv_fail_truncated(error, "PSF header");
    int mode = file.data[2], h = file.data[3];
    kv_bytes rest = kv_bytes_after(file, PSF1_HEADER_SIZE);
    return read_glyphs(&asset->font, &rest, mode & PSF1_HAS_512 ? 512 : 256, 8, h, error) &&
           (!(mode & PSF1_HAS_TABLE) || read_table(&asset->font, rest, next_psf1_item, error));
}

bool kv_psf2_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    enum { MAGIC, VERSION, HEADER_SIZE, FLAGS, COUNT, GLYPH_SIZE, HEIGHT, WIDTH, FIELDS };
    enum { HAS_TABLE = 0x01 };
    uint32_t fields[FIELDS];
    if (file.size < sizeof fields)
        return kv_fail_truncated(error, "PSF header");
    for (int i = 0; i < FIELDS; i++)
        fields[i] = kv_le32(file.data + i * sizeof(uint32_t));
    if (fields[HEADER_SIZE] < sizeof fields ||
        fields[GLYPH_SIZE] != ((uint64_t)fields[WIDTH] + 7) / 8 * fields[HEIGHT])
        return kv_fail_format(error, "the sizes in its PSF header do not agree");

    kv_bytes rest = kv_bytes_after(file, fields[HEADER_SIZE]);
    return read_glyphs(&asset->font, &rest, fields[COUNT], fields[WIDTH], fields[HEIGHT], error) &&
           (!(fields[FLAGS] & HAS_TABLE) || read_table(&asset->font, rest, next_psf2_item, error));
}
