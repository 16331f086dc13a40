#include "console/ui/unifont.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "base/text.h"

#define SYSTEM_FONT "/usr/share/unifont/unifont.hex"

enum { LONGEST_LINE = 80, REMEMBERED = 1021, HEX = 16, LAST_CODE_POINT = 0x10ffff };

static unifont_glyph remembered[REMEMBERED]; /* A width of 0 records that there is no glyph. */
static char offered[PATH_MAX];

bool unifont_parse(kv_bytes line, unifont_glyph *glyph)
{
    kv_bytes code, dots;
    kv_text_split(kv_text_trim(line), ":", &code, &dots);
    int64_t code_point = kv_digits_value(code, HEX);
    size_t digits = dots.size / UNIFONT_H;
    if (code_point < 0 || code_point > LAST_CODE_POINT || dots.size % UNIFONT_H != 0 ||
        (digits != 2 && digits != 4))
        return false;
    *glyph = (unifont_glyph){ (uint32_t)code_point, (int)digits * 4 };
    for (size_t y = 0; y < UNIFONT_H; y++) {
        int64_t row = kv_digits_value((kv_bytes){ dots.data + y * digits, digits }, HEX);
        if (row < 0)
            return false;
        glyph->rows[y] = (uint16_t)(row << (16 - glyph->w));
    }
    return true;
}

/* The first line that starts at or after the offset. */
static bool read_next(int file, off_t offset, unifont_glyph *glyph)
{
    uint8_t text[2 * LONGEST_LINE];
    ssize_t size = pread(file, text, sizeof text, offset > 0 ? offset - 1 : 0);
    kv_lines lines = kv_lines_of((kv_bytes){ text, size > 0 ? (size_t)size : 0 });
    if (offset > 0)
        kv_lines_next(&lines);
    return kv_lines_next(&lines) && unifont_parse(lines.line, glyph);
}

/* Its lines are in the order of their code points. */
static bool search(int file, uint32_t code_point, unifont_glyph *glyph)
{
    off_t low = 0, high = lseek(file, 0, SEEK_END);
    while (low < high) {
        off_t middle = low + (high - low) / 2;
        if (!read_next(file, middle, glyph) || glyph->code_point > code_point)
            high = middle;
        else if (glyph->code_point < code_point)
            low = middle + 1;
        else
            return true;
    }
    return false;
}

/* The file is not kept open, since it may be on a card that is pulled. */
static bool load(uint32_t code_point, unifont_glyph *glyph)
{
    int file = open(SYSTEM_FONT, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        file = open(offered, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool found = search(file, code_point, glyph);
    close(file);
    return found;
}

const unifont_glyph *unifont_find(uint32_t code_point)
{
    unifont_glyph *glyph = &remembered[code_point % REMEMBERED];
    if (glyph->code_point != code_point && !load(code_point, glyph))
        *glyph = (unifont_glyph){ code_point };
    return glyph->w ? glyph : NULL;
}

void unifont_offer(const char *path)
{
    snprintf(offered, sizeof offered, "%s", path ? path : "");
    for (unifont_glyph *glyph = remembered; glyph < remembered + REMEMBERED; glyph++)
        if (glyph->code_point && !glyph->w)
            glyph->code_point = 0;
}
