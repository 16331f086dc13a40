#include <kmsvga/qbasic.h>

#include <kmsvga/blit.h>

#include "base/error.h"

enum { WORD_SIZE = 2, HEADER_WORDS = 2, BITS_PER_PIXEL = 8 };

static int read_word(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static void write_word(uint8_t *bytes, int value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static bool is_sprite_size(int w, int h)
{
    return w > 0 && w <= KVGA_QBASIC_MAX_W && h > 0 && h <= KVGA_QBASIC_MAX_H;
}

static bool fits(size_t needed, size_t words, size_t offset)
{
    return offset <= words && needed <= words - offset;
}

static bool check_room(int w, int h, size_t words, size_t offset, kvga_error_code code,
                       kvga_error *error)
{
    if (!fits(KVGA_QBASIC_WORDS(w, h), words, offset))
        return kv_fail(error, code,
                       "a %dx%d sprite at word %zu needs %zu words, and the whole array has %zu", w,
                       h, offset, KVGA_QBASIC_WORDS(w, h), words);
    return true;
}

static kvga_surface sprite_after(uint8_t *header, int w, int h)
{
    return (kvga_surface){ .pixels = header + HEADER_WORDS * WORD_SIZE, .w = w, .h = h };
}

bool kvga_qbasic_sprite(kvga_surface *sprite, void *array, size_t words, size_t offset,
                        kvga_error *error)
{
    if (!fits(HEADER_WORDS, words, offset))
        return kv_fail(error, KVGA_ERROR_FORMAT, "an array of %zu words has no sprite at word %zu",
                       words, offset);

    uint8_t *header = (uint8_t *)array + offset * WORD_SIZE;
    int bits = read_word(header);
    int w = bits / BITS_PER_PIXEL;
    int h = read_word(header + WORD_SIZE);
    if (bits % BITS_PER_PIXEL || !is_sprite_size(w, h))
        return kv_fail(error, KVGA_ERROR_FORMAT,
                       "the header at word %zu (%d, %d) is not that of a SCREEN 13 sprite", offset,
                       bits, h);
    if (!check_room(w, h, words, offset, KVGA_ERROR_FORMAT, error))
        return false;

    *sprite = sprite_after(header, w, h);
    return true;
}

bool kvga_qbasic_get(void *array, size_t words, size_t offset, const kvga_surface *source,
                     kvga_rect area, kvga_error *error)
{
    if (!is_sprite_size(area.w, area.h))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a sprite is from 1x1 to %dx%d, not %dx%d",
                       KVGA_QBASIC_MAX_W, KVGA_QBASIC_MAX_H, area.w, area.h);
    kvga_surface part = kvga_surface_view(source, area);
    if (part.w != area.w || part.h != area.h)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "the %dx%d area at (%d, %d) is not wholly on the %dx%d surface", area.w,
                       area.h, area.x, area.y, source->w, source->h);
    if (!check_room(area.w, area.h, words, offset, KVGA_ERROR_ARGUMENT, error))
        return false;

    uint8_t *header = (uint8_t *)array + offset * WORD_SIZE;
    kvga_surface sprite = sprite_after(header, area.w, area.h);
    kvga_blit(&sprite, 0, 0, &part, KVGA_BLIT_COPY);
    write_word(header, area.w * BITS_PER_PIXEL);
    write_word(header + WORD_SIZE, area.h);
    return true;
}
