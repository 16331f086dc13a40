/* A page of prose, a line at a time. The stage's sprites are the glyphs, for those who lack text.
 */
#include "runtime/draw/glyph.h"
#include "runtime/dsp/blit.h"
#include "tools/bench/jobs/stage.h"

enum { ASCII = 128, INK = 77, LEFT_MARGIN = 3 };

/* A job's variant. */
enum {
    MAPPED = 1, /* Glyphs are found through a table of code points, as in most PSF fonts. */
    PROPORTIONAL = 2,
};

static const char prose[] =
    "Bramble woke to find the meadow's acorns gone. \"Follow the lanterns,\" said the frog, \"past "
    "5 hills, and you will meet the Owl.\" SCORE 0012750, TIME 187. Press START to go on! ";

static kvga_font font;
static char lines[PAGE_H][PAGE_W + 1];

EACH_DRAW(plain_text, stage_plain_blit(&stage.sprites[n], x, y))

static void our_text(void)
{
    for (int row = 0, rows = PAGE_H / font.h; row < rows; row++)
        kvga_text(&stage.page, LEFT_MARGIN, row * font.h, &font, lines[row], INK);
}

static int row_bytes(const kvga_font *of)
{
    return (of->w + 7) / 8;
}

static bool has_ink(const kvga_font *of, int glyph, int x, int y)
{
    return of->bits[(glyph * of->h + y) * row_bytes(of) + x / 8] >> (7 - x % 8) & 1;
}

static kvga_font stretch_font(const kvga_font *from, int w, int h)
{
    kvga_font to = { w, h, KVGA_COLORS };
    uint8_t *bits = workload_allocate((size_t)to.count * h * row_bytes(&to));
    for (int glyph = 0; glyph < ASCII; glyph++)
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                bits[(glyph * h + y) * row_bytes(&to) + x / 8] |=
                    has_ink(from, glyph, (2 * x + 1) * from->w / (2 * w),
                            (2 * y + 1) * from->h / (2 * h))
                    << (7 - x % 8);
    to.bits = bits;
    return to;
}

static void add_code_table(void)
{
    kvga_glyph_code *codes = workload_allocate(font.count * sizeof *codes);
    for (int i = 0; i < font.count; i++)
        codes[i] = (kvga_glyph_code){ i, i };
    font.codes = codes;
    font.code_count = font.count;
}

/* The columns of a glyph's ink, from `first` up to `end`. */
static kv_run ink_span(int glyph)
{
    kv_run span = { font.w, 0 };
    for (int i = 0; i < font.w * font.h; i++)
        if (has_ink(&font, glyph, i % font.w, i / font.w))
            span = (kv_run){ kv_min(span.first, i % font.w), kv_max(span.end, i % font.w + 1) };
    return span;
}

/* Each glyph is followed by one clear column. */
static void add_metrics(void)
{
    kvga_glyph_metrics *metrics = workload_allocate(font.count * sizeof *metrics);
    for (int glyph = 0; glyph < ASCII; glyph++) {
        kv_run ink = ink_span(glyph);
        metrics[glyph] = (kvga_glyph_metrics){ .advance = font.w / 2 };
        if (ink.first < ink.end)
            metrics[glyph] = (kvga_glyph_metrics){ -ink.first, ink.end, ink.end - ink.first + 1 };
    }
    font.metrics = metrics;
}

/* `glyph` may be -1. */
static kvga_surface sprite_of(int glyph)
{
    int w = glyph < 0 ? 0 : font.metrics ? kv_min(font.metrics[glyph].w, font.w) : font.w;
    kvga_surface sprite = blank_surface(kv_max(w, 1), font.h);
    if (w > 0 && font.images)
        kvga_blit(&sprite, 0, 0, &font.images[glyph], KVGA_BLIT_KEYED);
    for (int i = 0; !font.images && i < w * font.h; i++)
        sprite.pixels[i] = has_ink(&font, glyph, i % w, i / w) * INK;
    return sprite;
}

static void make_sprites(void)
{
    stage.sprite_count = ASCII;
    stage.sprites = workload_allocate(ASCII * sizeof *stage.sprites);
    for (int code = 0; code < ASCII; code++)
        stage.sprites[code] = sprite_of(kv_glyph_for(&font, code));
}

/* Takes as much of the prose as fits, and returns its width. A glyph with no ink gets no draw. */
static int make_line(int row)
{
    static size_t taken;
    int x = LEFT_MARGIN;
    for (int length = 0, previous = -1; length < PAGE_W; length++, taken++) {
        uint8_t code = prose[taken % (sizeof prose - 1)];
        int glyph = kv_glyph_for(&font, code), pen = x + kv_kerning(&font, previous, glyph);
        if (pen + kv_advance(&font, glyph) > PAGE_W)
            break;
        lines[row][length] = (char)code;
        const kvga_surface *sprite = &stage.sprites[code];
        if (art_coverage(sprite) > 0) {
            kvga_rect area = { pen + (font.metrics ? font.metrics[glyph].left : 0),
                               row * font.h + font.top, sprite->w, sprite->h };
            stage.draws[stage.draw_count++] = (stage_draw){ code, area };
        }
        x = pen + kv_advance(&font, glyph);
        previous = glyph;
    }
    return x - LEFT_MARGIN;
}

/* With no size, the font keeps its own. */
static job_work page_of_text(const bench_job *job)
{
    font = *art_font();
    if (job->w)
        font = stretch_font(job->h > kvga_font_8x8.h ? &font : &kvga_font_8x8, job->w, job->h);
    if (job->variant & MAPPED)
        add_code_table();
    if (job->variant & PROPORTIONAL)
        add_metrics();
    stage = (struct stage){ noise_surface(PAGE_W, PAGE_H), .flags = KVGA_BLIT_KEYED };
    stage.draws = workload_allocate(sizeof(*stage.draws) * PAGE_H * PAGE_W);
    make_sprites();

    job_work work = page_work(&stage.page, 1);
    for (int row = 0; row < PAGE_H / font.h; row++)
        work.pixels += make_line(row) * font.h;
    work.limit = LIMIT_MEMCPY;
    work.plain = plain_text;
    work.ours = our_text;
    return work;
}

const bench_job text_jobs[] = {
    { "text", page_of_text, .takes = OWN_FONT },
    { "text4x6", page_of_text, 4, 6 },
    { "text5x7", page_of_text, 5, 7 },
    { "text6x8", page_of_text, 6, 8 },
    { "text7x14", page_of_text, 7, 14 },
    { "text8x8", page_of_text, 8, 8 },
    { "text8x16", page_of_text, 8, 16, MAPPED },
    { "text9x16", page_of_text, 9, 16 },
    { "text10x20", page_of_text, 10, 20, MAPPED },
    { "text11x22", page_of_text, 11, 22, MAPPED },
    { "text12x24", page_of_text, 12, 24, MAPPED },
    { "text13x26", page_of_text, 13, 26, MAPPED },
    { "text14x28", page_of_text, 14, 28, MAPPED },
    { "text15x30", page_of_text, 15, 30, MAPPED },
    { "text16x32", page_of_text, 16, 32, MAPPED },
    { "text24x48", page_of_text, 24, 48, MAPPED },
    { "text32x64", page_of_text, 32, 64, MAPPED },
    { "text_proportional8", page_of_text, 8, 8, MAPPED | PROPORTIONAL },
    { "text_proportional24", page_of_text, 12, 24, MAPPED | PROPORTIONAL },
    { 0 },
};
