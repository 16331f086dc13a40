/* An asset as C source, for a program that needs no files. */
#include <stdio.h>

#include "runtime/formats/write/encoder.h"

enum { PREFIX_SIZE = 64, BYTES_A_LINE = 16, COLORS_A_LINE = 8 };

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The file's name without its ending, as an identifier. Nothing else of it reaches the source. */
static void make_prefix(char prefix[PREFIX_SIZE], const char *name)
{
    const char *dot = strrchr(name, '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    snprintf(prefix, PREFIX_SIZE, "%s%.*s", is_letter(name[0]) ? "" : "asset_", length, name);
    for (char *c = prefix; *c; c++) {
        if (!is_letter(*c) && (*c < '0' || *c > '9'))
            *c = '_';
    }
}

/* Continues a list that has `*column` numbers so far. */
static void add_bytes(kv_buffer *out, const uint8_t *bytes, size_t size, size_t *column)
{
    for (size_t i = 0; i < size; i++)
        kv_buffer_print(out, "%s%d,", (*column)++ % BYTES_A_LINE ? " " : "\n    ", bytes[i]);
}

static void add_palette(kv_buffer *out, const char *prefix, const kvga_asset *asset)
{
    kv_buffer_print(out, "\nstatic const kvga_palette %s_palette = { {", prefix);
    for (int i = 0; i < kv_color_count(asset); i++)
        kv_buffer_print(out, "%s0x%06x,", i % COLORS_A_LINE ? " " : "\n    ",
                        (unsigned)asset->palette.colors[i]);
    kv_buffer_print(out, "\n} };\n");
}

static void add_pictures(kv_buffer *out, const char *prefix, const kvga_surface *pictures,
                         int count)
{
    kv_buffer_print(out, "\nenum { %s_count = %d };\n", prefix, count);
    kv_buffer_print(out, "\nstatic uint8_t %s_pixels[] = {", prefix);
    size_t column = 0;
    for (int i = 0; i < count; i++) {
        const kvga_surface *picture = &pictures[i];
        for (int y = 0; y < picture->h; y++)
            add_bytes(out, kvga_surface_row(picture, y), picture->w, &column);
    }
    kv_buffer_print(out, "\n};\n\nstatic const kvga_surface %s_pictures[] = {\n", prefix);
    size_t offset = 0;
    for (int i = 0; i < count; i++) {
        const kvga_surface *picture = &pictures[i];
        kv_buffer_print(out, "    { .pixels = %s_pixels + %zu, .w = %d, .h = %d, .key = %d },\n",
                        prefix, offset, picture->w, picture->h, picture->key);
        offset += (size_t)picture->w * picture->h;
    }
    kv_buffer_print(out, "};\n");
}

static void add_spacing(kv_buffer *out, const char *prefix, const kvga_font *font)
{
    if (font->metrics) {
        kv_buffer_print(out, "\nstatic const kvga_glyph_metrics %s_metrics[] = {\n", prefix);
        for (const kvga_glyph_metrics *m = font->metrics; m < font->metrics + font->count; m++)
            kv_buffer_print(out, "    { %d, %d, %d },\n", m->left, m->w, m->advance);
        kv_buffer_print(out, "};\n");
    }
    if (font->kerning_count > 0) {
        kv_buffer_print(out, "\nstatic const kvga_kerning %s_kernings[] = {\n", prefix);
        for (const kvga_kerning *k = font->kernings; k < font->kernings + font->kerning_count; k++)
            kv_buffer_print(out, "    { %d, %d, %d },\n", k->first, k->second, k->amount);
        kv_buffer_print(out, "};\n");
    }
}

static void add_font(kv_buffer *out, const char *prefix, const kvga_font *font)
{
    kv_buffer_print(out, "\nstatic const uint8_t %s_bits[] = {", prefix);
    add_bytes(out, font->bits, (size_t)font->count * font->h * ((font->w + 7) / 8), &(size_t){ 0 });
    kv_buffer_print(out, "\n};\n");
    if (font->codes) {
        kv_buffer_print(out, "\nstatic const kvga_glyph_code %s_codes[] = {\n", prefix);
        for (size_t i = 0; i < font->code_count; i++)
            kv_buffer_print(out, "    { 0x%04x, %u },\n", (unsigned)font->codes[i].code_point,
                            (unsigned)font->codes[i].glyph);
        kv_buffer_print(out, "};\n");
    }
    add_spacing(out, prefix, font);
    if (font->images)
        add_pictures(out, prefix, font->images, font->count);

    kv_buffer_print(out, "\nstatic const kvga_font %s_font = {\n", prefix);
    kv_buffer_print(out, "    .w = %d, .h = %d, .count = %d, .bits = %s_bits,\n", font->w, font->h,
                    font->count, prefix);
    if (font->codes)
        kv_buffer_print(out, "    .codes = %s_codes, .code_count = %zu,\n", prefix,
                        font->code_count);
    if (font->metrics)
        kv_buffer_print(out, "    .metrics = %s_metrics,\n", prefix);
    if (font->kerning_count > 0)
        kv_buffer_print(out, "    .kernings = %s_kernings, .kerning_count = %zu,\n", prefix,
                        font->kerning_count);
    if (font->images)
        kv_buffer_print(out, "    .images = %s_pictures,\n", prefix);
    if (font->top || font->line_h)
        kv_buffer_print(out, "    .top = %d, .line_h = %d,\n", font->top, font->line_h);
    kv_buffer_print(out, "};\n");
}

bool kv_c_header_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    (void)error;
    char prefix[PREFIX_SIZE];
    make_prefix(prefix, job->name);
    kv_buffer_print(&job->out,
                    "/* Made by kmsvga. */\n#pragma once\n\n#include <kmsvga/kmsvga.h>\n");
    if (asset->kind == KVGA_ASSET_PICTURES)
        add_pictures(&job->out, prefix, asset->pictures, asset->count);
    if (asset->kind == KVGA_ASSET_FONT)
        add_font(&job->out, prefix, &asset->font);
    if (asset->kind != KVGA_ASSET_FONT || asset->font.images)
        add_palette(&job->out, prefix, asset);
    return true;
}
