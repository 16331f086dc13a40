/* AngelCode's BMFont: a list of glyphs, as text, XML or binary, and pictures beside it. */
#include <limits.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "runtime/formats/read/fields.h"
#include "runtime/formats/read/font/build.h"

#define BINARY_SIGNATURE "BMF\3"
#define BLANKS " \t\r\n"

enum { MAX_PAGES = 256, ALL_CHANNELS = 15 };

typedef struct font_reader {
    kv_font_plan plan;
    kv_bytes page_names[MAX_PAGES];
    kvga_asset *pages[MAX_PAGES];
    int promised_glyphs;
    kvga_error *error;
} font_reader;

enum { ID, X, Y, WIDTH, HEIGHT, XOFFSET, YOFFSET, XADVANCE, PAGE, CHNL, GLYPH_FIELDS };

static bool add_glyph(font_reader *reader, const int field[GLYPH_FIELDS])
{
    /* The channels are bits for blue, green, red and alpha. Packed fonts use one for each glyph. */
    static const kvga_argb lone_channels[] = {
        [1] = 0xff, [2] = 0xff00, [4] = 0xff0000, [8] = KV_OPAQUE, [ALL_CHANNELS] = 0,
    };
    reader->promised_glyphs--;
    if (field[ID] < 0) /* The glyph for missing characters. */
        return true;
    if (field[PAGE] < 0 || field[PAGE] >= MAX_PAGES || !reader->page_names[field[PAGE]].size)
        return kv_fail_format(reader->error, "no picture is named for page %d", field[PAGE]);
    kv_glyph_plan glyph = {
        .code_point = (uint32_t)field[ID],
        .ink = { field[XOFFSET], field[YOFFSET], field[WIDTH], field[HEIGHT] },
        .advance = field[XADVANCE],
        .sheet = field[PAGE],
        .corner = { field[X], field[Y] },
        .channel = lone_channels[field[CHNL] & ALL_CHANNELS],
    };
    return kv_font_plan_glyph(&reader->plan, glyph, reader->error);
}

static bool read_binary_glyph(font_reader *reader, kv_fields *in)
{
    int field[GLYPH_FIELDS] = { [ID] = kv_take_s32(in) };
    for (int i = X; i <= XADVANCE; i++)
        field[i] = kv_take_s16(in);
    field[PAGE] = kv_take_u8(in);
    field[CHNL] = kv_take_u8(in);
    return add_glyph(reader, field);
}

static bool read_binary_kerning(font_reader *reader, kv_fields *in)
{
    kv_kerning_plan pair = { kv_take_u32(in) };
    pair.second = kv_take_u32(in);
    pair.amount = kv_take_s16(in);
    return kv_font_plan_kerning(&reader->plan, pair, reader->error);
}

static bool read_block(font_reader *reader, int type, kv_fields *in)
{
    enum { COMMON = 2, PAGES, GLYPHS, KERNINGS };
    if (type == COMMON)
        reader->plan.line_h = kv_take_u16(in);
    for (int i = 0; type == PAGES && i < MAX_PAGES && in->rest.size > 0; i++) {
        size_t length = strnlen((const char *)in->rest.data, in->rest.size);
        reader->page_names[i] = kv_bytes_first(kv_take_bytes(in, length + 1), length);
    }
    bool ok = true;
    while (ok && type == GLYPHS && in->rest.size > 0)
        ok = read_binary_glyph(reader, in);
    while (ok && type == KERNINGS && in->rest.size > 0)
        ok = read_binary_kerning(reader, in);
    return ok;
}

static bool read_binary(font_reader *reader, kv_bytes file)
{
    kv_fields in = { kv_bytes_after(file, strlen(BINARY_SIGNATURE)) };
    while (in.rest.size > 0) {
        int type = kv_take_u8(&in);
        kv_fields block = { kv_take_bytes(&in, kv_take_u32(&in)) };
        if (!in.ran_out && !read_block(reader, type, &block))
            return false;
        if (in.ran_out || block.ran_out)
            return kv_fail_truncated(reader->error, "glyphs");
    }
    return true;
}

/* Takes off a `name=value` or a `name="value"`. */
static bool take_attribute(kv_bytes *rest, kv_bytes *name, kv_bytes *value)
{
    if (!kv_text_split(*rest, "=", name, rest))
        return false;
    *name = kv_text_trim(*name);
    *rest = kv_text_trim(*rest);
    if (kv_text_skip(rest, "\""))
        kv_text_split(*rest, "\"", value, rest);
    else if (kv_text_skip(rest, "'"))
        kv_text_split(*rest, "'", value, rest);
    else
        *value = kv_text_take_word(rest, BLANKS);
    return true;
}

static kv_bytes attribute(kv_bytes attributes, const char *wanted)
{
    kv_bytes name, value;
    while (take_attribute(&attributes, &name, &value)) {
        if (kv_text_is(name, wanted))
            return value;
    }
    return kv_bytes_of("");
}

/* One that is absent is 0. Some tools write fractions, which a font of whole pixels cannot use. */
static bool read_numbers(const font_reader *reader, kv_bytes attributes, const char *const *names,
                         int *values)
{
    for (; *names; names++, values++) {
        kv_bytes text = attribute(attributes, *names), fraction;
        kv_text_split(text, ".", &text, &fraction);
        *values = 0;
        if (text.size > 0 && !kv_int_parse(text, -INT_MAX, INT_MAX, values, reader->error))
            return kv_fail_in(reader->error, "%s", *names);
    }
    return true;
}

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

static bool read_statement(font_reader *reader, kv_bytes statement)
{
    kv_bytes tag = kv_text_take_word(&statement, BLANKS);
    int field[GLYPH_FIELDS];
    if (kv_text_is(tag, "common"))
        return read_numbers(reader, statement, NAMES("lineHeight"), &reader->plan.line_h);
    if (kv_text_is(tag, "chars"))
        return read_numbers(reader, statement, NAMES("count"), &reader->promised_glyphs);
    if (kv_text_is(tag, "char"))
        return read_numbers(reader, statement,
                            NAMES("id", "x", "y", "width", "height", "xoffset", "yoffset",
                                  "xadvance", "page", "chnl"),
                            field) &&
               add_glyph(reader, field);
    if (kv_text_is(tag, "kerning"))
        return read_numbers(reader, statement, NAMES("first", "second", "amount"), field) &&
               kv_font_plan_kerning(
                   &reader->plan, (kv_kerning_plan){ field[0], field[1], field[2] }, reader->error);
    if (!kv_text_is(tag, "page"))
        return true;
    if (!read_numbers(reader, statement, NAMES("id"), field))
        return false;
    if (field[0] < 0 || field[0] >= MAX_PAGES)
        return kv_fail(reader->error, KVGA_ERROR_LIMIT, "more than the limit of %d pages",
                       MAX_PAGES);
    reader->page_names[field[0]] = attribute(statement, "file");
    return true;
}

/* An XML element has the tag and the attributes of a line of the text, so one scanner reads both.
 */
static bool read_text(font_reader *reader, kv_bytes text)
{
    bool is_xml = kv_bytes_start_with(text, "<");
    const char *separators = is_xml ? "<" : "\r\n";
    while (text.size > 0) {
        kv_bytes statement = kv_text_trim(kv_text_take_word(&text, separators));
        if (!read_statement(reader, statement))
            return kv_fail_in(reader->error, "\"%.*s\"", kv_min((int)statement.size, 24),
                              (const char *)statement.data);
    }
    /* Hiero's count is one too low, and others' one too high. */
    return reader->promised_glyphs <= 1 || kv_fail_truncated(reader->error, "glyphs");
}

/* A page of one channel, such as an 8-bit PNG or a grey one, has white glyphs on black. */
static bool is_white_on_black(const kvga_asset *page)
{
    for (size_t i = 0; i < page->pixel_count; i++) {
        kvga_argb color = kvga_asset_color(page, i);
        uint8_t level = (uint8_t)color;
        if (color != (KV_OPAQUE | kvga_rgb_from_8bit(level, level, level)))
            return false;
    }
    return true;
}

static bool open_pages(font_reader *reader, const kv_neighbors *neighbors)
{
    bool is_grey[MAX_PAGES] = { 0 };
    size_t pixels = 0;
    for (size_t i = 0; i < reader->plan.glyphs.count; i++) {
        kv_glyph_plan *glyph = &reader->plan.glyphs.items[i];
        kvga_asset **page = &reader->pages[glyph->sheet];
        if (!*page) {
            *page = neighbors->open(neighbors, reader->page_names[glyph->sheet], reader->error);
            if (!*page)
                return false;
            pixels += (*page)->pixel_count;
            if (pixels > KVGA_ASSET_MAX_DECODED / 2)
                return kv_fail(reader->error, KVGA_ERROR_LIMIT,
                               "its pages have more than the limit of %d pixels",
                               KVGA_ASSET_MAX_DECODED / 2);
            is_grey[glyph->sheet] = is_white_on_black(*page);
        }
        if (is_grey[glyph->sheet])
            glyph->channel = 0xff;
    }
    return true;
}

static kv_bytes text_of(kv_bytes file)
{
    return kv_text_trim(kv_text_without_byte_order_mark(file));
}

kvga_file_format kv_bmfont_detect(kv_bytes file)
{
    enum { HEAD_SIZE = 1024 };
    kv_bytes head = kv_bytes_first(text_of(file), HEAD_SIZE);
    bool is_text = kv_text_starts_with(head, "info ") || kv_text_starts_with(head, "common ") ||
                   kv_text_starts_with(head, "<");
    bool found = kv_bytes_start_with(file, BINARY_SIGNATURE) ||
                 (is_text && memmem(head.data, head.size, "lineHeight", strlen("lineHeight")));
    return found ? KVGA_FILE_FONT_BMFONT : KVGA_FILE_AUTO;
}

bool kv_bmfont_decode(kvga_asset *asset, kv_bytes file, const kv_neighbors *neighbors,
                      kvga_error *error)
{
    font_reader reader = { .error = error };
    bool ok = kv_bytes_start_with(file, BINARY_SIGNATURE) ? read_binary(&reader, file)
                                                          : read_text(&reader, text_of(file));
    if (ok && !neighbors)
        ok = kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                     "a BMFont's pictures are files of their own, so load it by its path");
    ok = ok && open_pages(&reader, neighbors) &&
         kv_font_cut(asset, &reader.plan, reader.pages, error);
    for (int i = 0; i < MAX_PAGES; i++)
        kvga_asset_destroy(reader.pages[i]);
    kv_font_plan_finish(&reader.plan);
    return ok;
}
