#include "tests/draw/plain.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static uint8_t *copy_of(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = size ? malloc(size) : NULL;
    if (!copy)
        abort();
    return memcpy(copy, bytes, size);
}

picture picture_create(uint64_t *random, int w, int h)
{
    int layout = random_between(random, 0, 3);
    ptrdiff_t pitch = layout == 0 ? w : w + random_between(random, 0, 40);
    picture p = { .size = (size_t)(h - 1) * pitch + w };
    p.memory = guarded_create(p.size, random_next(random) % 2 ? GUARD_BEFORE : GUARD_AFTER);

    uint8_t key = random_next(random) % 2 ? 0 : (uint8_t)random_next(random);
    for (size_t i = 0; i < p.size; i++) {
        uint32_t bits = random_next(random);
        p.memory.bytes[i] = bits % 8 < 2 ? key : bits % 8 == 2 ? 0 : bits >> 8;
    }
    p.before = copy_of(p.memory.bytes, p.size);
    p.expected_memory = copy_of(p.memory.bytes, p.size);

    bool bottom_up = layout == 1;
    ptrdiff_t first_row = bottom_up ? (h - 1) * pitch : 0;
    ptrdiff_t stride = layout == 0 ? 0 : bottom_up ? -pitch : pitch;
    p.surface = p.expected = (kvga_surface){ p.memory.bytes + first_row, w, h, stride, .key = key };
    p.expected.pixels = p.expected_memory + first_row;
    return p;
}

picture sprite_create(uint64_t *random, int w, int h)
{
    picture p = picture_create(random, w, h);
    int longest[] = { 1 << random_between(random, 0, 10), 1 << random_between(random, 0, 6) };
    bool solid = random_next(random) % 2;
    for (size_t i = 0; i < p.size; solid = !solid)
        for (int run = random_between(random, 1, longest[solid]); run > 0 && i < p.size; run--)
            p.before[i++] = p.surface.key + (solid ? random_between(random, 1, 255) : 0);
    memcpy(p.memory.bytes, p.before, p.size);
    memcpy(p.expected_memory, p.before, p.size);
    return p;
}

picture target_create(uint64_t *random, int w, int h)
{
    picture p = picture_create(random, w, h);
    int kind = random_between(random, 0, 15);
    kvga_rect clip = { random_between(random, -4, w / 2), random_between(random, -4, h / 2),
                       random_between(random, -1, w + 8), random_between(random, -1, h + 8) };
    if (kind == 0)
        clip.w = clip.h = INT_MAX;
    if (kind == 1)
        clip = (kvga_rect){ INT_MIN, INT_MAX, INT_MIN, INT_MAX };
    if (kind < 8)
        p.surface.clip = p.expected.clip = clip;
    return p;
}

void picture_destroy(picture *p)
{
    guarded_destroy(&p->memory);
    free(p->before);
    free(p->expected_memory);
}

bool next_tier(picture *target, int *tier)
{
    while (++*tier < KVGA_CPU_TIERS) {
        if (kvga_cpu_supports(*tier)) {
            kvga_cpu_limit(*tier);
            memcpy(target->memory.bytes, target->before, target->size);
            return true;
        }
    }
    return false;
}

void assert_as_expected(const picture *target, int case_number)
{
    if (memcmp(target->memory.bytes, target->expected_memory, target->size) == 0)
        return;
    size_t i = 0;
    while (target->memory.bytes[i] == target->expected_memory[i])
        i++;
    ck_abort_msg("case %d on %s: byte %zu is %d, not %d", case_number,
                 kvga_cpu_name(kvga_cpu_current()), i, target->memory.bytes[i],
                 target->expected_memory[i]);
}

int random_coordinate(uint64_t *random, int size, int object_size)
{
    switch (random_between(random, 0, 39)) {
    case 0:
        return INT_MIN + random_between(random, 0, size);
    case 1:
        return INT_MAX - random_between(random, 0, size);
    default:
        return random_between(random, -object_size, size);
    }
}

uint8_t plain_source(const picture *p, const kvga_surface *view, int x, int y,
                     kvga_blit_flags flags)
{
    x = flags & KVGA_BLIT_MIRROR_X ? view->w - 1 - x : x;
    y = flags & KVGA_BLIT_MIRROR_Y ? view->h - 1 - y : y;
    return p->before[kvga_surface_row(view, y) + x - p->memory.bytes];
}

static bool is_inside(kvga_rect area, int64_t x, int64_t y)
{
    return x >= area.x && x - area.x < area.w && y >= area.y && y - area.y < area.h;
}

void plain_put(picture *target, int64_t x, int64_t y, kvga_blit_flags flags, uint8_t source,
               uint8_t key, uint8_t color)
{
    const kvga_surface *s = &target->expected;
    bool clipped = s->clip.x || s->clip.y || s->clip.w || s->clip.h;
    if (!is_inside((kvga_rect){ 0, 0, s->w, s->h }, x, y) || (clipped && !is_inside(s->clip, x, y)))
        return;

    uint8_t *pixel = kvga_surface_row(s, (int)y) + x;
    const uint8_t results[] = {
        [KVGA_BLIT_COPY] = color,
        [KVGA_BLIT_KEYED] = source == key ? *pixel : color,
        [KVGA_BLIT_BEHIND] = source == key || *pixel ? *pixel : color,
        [KVGA_BLIT_INVERT] = 255 - color,
        [KVGA_BLIT_AND] = *pixel & color,
        [KVGA_BLIT_OR] = *pixel | color,
        [KVGA_BLIT_XOR] = *pixel ^ color,
        [KVGA_BLIT_MASK] = source == key ? 255 : 0,
    };
    *pixel = results[flags % KVGA_BLIT_MIRROR_X];
}
