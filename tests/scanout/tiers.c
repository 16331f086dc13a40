/* Random frames, buffers and layouts, on every tier, against the plain loop. */
#include <kmsvga/cpu.h>

#include "runtime/dsp/color.h"
#include "runtime/scanout/sampler.h"
#include "tests/support/guard.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tools/bench/jobs/plain_present.h"

enum { CASES = 400, STEPS = 8, MOST_CHANGES = 8, UNTOUCHED = 0xa5 };

/* Rows in guarded memory: packed, padded or bottom-up. */
typedef struct image {
    guarded memory;
    size_t size;
    ptrdiff_t first_row, stride;
} image;

/* Rows are padded by a multiple of `unit` bytes. */
static image create_image(uint64_t *seed, int row_bytes, int h, int unit)
{
    int style = random_between(seed, 0, 3);
    int pitch = row_bytes + (style < 2 ? 0 : random_between(seed, 0, 8) * unit);
    image made = { .size = (size_t)pitch * (h - 1) + row_bytes, .stride = style ? pitch : 0 };
    if (style == 3) {
        made.first_row = (ptrdiff_t)pitch * (h - 1);
        made.stride = -pitch;
    }
    made.memory = guarded_create(made.size, random_between(seed, GUARD_BEFORE, GUARD_AFTER));
    memset(made.memory.bytes, UNTOUCHED, made.size);
    return made;
}

typedef struct source {
    kvga_frame frame;
    image pixels;
    kvga_palette palette;
    kvga_raster_change changes[MOST_CHANGES];
} source;

static void change_raster(source *from, uint64_t *seed)
{
    from->frame.raster = (kvga_raster){ from->changes, random_between(seed, 0, MOST_CHANGES) };
    for (int i = 0, row = -1; i < MOST_CHANGES; i++) {
        row += random_between(seed, -1, from->frame.h / 3);
        kvga_raster_target target = i == 2 ? KVGA_RASTER_LAYER_X : KVGA_RASTER_COLOR;
        from->changes[i] = (kvga_raster_change){ row, target, random_next(seed) };
        from->changes[i].value = (int32_t)random_next(seed);
    }
}

static void start_source(source *from, uint64_t *seed, int w, int h, kvga_pixel_format format)
{
    from->pixels = create_image(seed, w * plain_frame_bytes(format), h, 1);
    random_bytes(seed, from->pixels.memory.bytes, from->pixels.size);
    random_bytes(seed, &from->palette, sizeof(from->palette));
    from->frame = (kvga_frame){ from->pixels.memory.bytes + from->pixels.first_row,
                                w,
                                h,
                                from->pixels.stride,
                                format,
                                &from->palette };
    change_raster(from, seed);
}

static void scribble(source *from, uint64_t *seed)
{
    int size = (int)from->pixels.size;
    for (int runs = random_between(seed, 1, 12); runs > 0; runs--) {
        int at = random_between(seed, 0, size - 1);
        int count = random_between(seed, 1, kv_min(size - at, 100));
        random_bytes(seed, from->pixels.memory.bytes + at, count);
    }
}

static void recolor_range(source *from, uint64_t *seed)
{
    int first = random_between(seed, 0, KVGA_COLORS - 1);
    int most = random_between(seed, 0, 1) ? kv_min(first + 3, KVGA_COLORS - 1) : KVGA_COLORS - 1;
    int last = random_between(seed, first, most);
    for (int i = first; i <= last; i++)
        from->palette.colors[i] ^= i == first || i == last || i % 3 ? 0x404040 : 0;
}

/* Changes one thing that the scaler must notice. */
static void change_source(source *from, uint64_t *seed)
{
    kvga_frame *frame = &from->frame;
    switch (random_between(seed, 0, 13)) {
    case 0:
        from->pixels.memory.bytes[random_between(seed, 0, (int)from->pixels.size - 1)] ^= 0x18;
        break;
    case 1:
        from->palette.colors[*(const uint8_t *)frame->pixels] ^= 0x808080;
        break;
    case 2:
        change_raster(from, seed);
        break;
    case 3:
        from->changes[0].index = *(const uint8_t *)frame->pixels;
        break;
    case 4:
        frame->border = random_next(seed);
        break;
    case 5:
        frame->aspect = random_between(seed, KVGA_FIXED_ONE / 2, 2 * KVGA_FIXED_ONE);
        break;
    case 6:
        frame->w = random_between(seed, 1, frame->w);
        frame->h = random_between(seed, 1, frame->h);
        break;
    case 7:
        random_bytes(seed, from->pixels.memory.bytes, from->pixels.size);
        break;
    case 8:
    case 9:
        recolor_range(from, seed);
        break;
    case 10:
        frame->raster.count = 0;
        break;
    case 11:
        break;
    default:
        scribble(from, seed);
    }
}

static kvga_layout random_layout(uint64_t *seed)
{
    kvga_layout layout = { .fit = random_between(seed, 0, KVGA_FIT_STRETCH) };
    layout.filter = random_between(seed, 0, KVGA_FILTER_NEAREST);
    layout.rotation = random_between(seed, 0, 1) ? random_between(seed, 0, KVGA_ROTATE_270) : 0;
    layout.scanlines = random_between(seed, 0, 3) == 0;
    if (random_between(seed, 0, 3) == 0) {
        layout.margins.left = random_between(seed, 0, 9);
        layout.margins.bottom = random_between(seed, 0, 9);
    }
    return layout;
}

/* A scaler for each tier, each with a buffer of its own, and the plain loop's buffer. */
typedef struct screens {
    kvga_layout layout;
    kvga_buffer plain_buffer;
    image plain;
    image images[KVGA_CPU_TIERS];
    kvga_scaler *scalers[KVGA_CPU_TIERS];
} screens;

static screens open_screens(uint64_t seed, kvga_buffer buffer, kvga_layout layout)
{
    screens all = { layout };
    int row_bytes = buffer.w * plain_buffer_bytes(buffer.format);
    int unit = seed % 4 ? plain_buffer_bytes(buffer.format) : 1;
    for (int tier = 0; tier <= KVGA_CPU_TIERS; tier++) {
        image *made = tier < KVGA_CPU_TIERS ? &all.images[tier] : &all.plain;
        *made = create_image(&(uint64_t){ seed }, row_bytes, buffer.h, unit);
        buffer.pixels = made->memory.bytes + made->first_row;
        buffer.stride = made->stride;
        if (tier < KVGA_CPU_TIERS)
            all.scalers[tier] = kvga_scaler_create(&buffer, &layout, NULL);
    }
    all.plain_buffer = buffer;
    return all;
}

static void close_screens(screens *all)
{
    for (int tier = 0; tier < KVGA_CPU_TIERS; tier++) {
        kvga_scaler_destroy(all->scalers[tier]);
        guarded_destroy(&all->images[tier].memory);
    }
    guarded_destroy(&all->plain.memory);
}

static bool changes_lie_within(const screens *all, const uint8_t *before, kvga_rect damage)
{
    const kvga_buffer *buffer = &all->plain_buffer;
    int bytes = plain_buffer_bytes(buffer->format);
    ptrdiff_t stride = buffer->stride ? buffer->stride : buffer->w * bytes;
    for (int y = 0; y < buffer->h; y++) {
        ptrdiff_t row = all->plain.first_row + y * stride;
        const uint8_t *old = before + row, *now = all->plain.memory.bytes + row;
        bool crosses = y >= damage.y && y < damage.y + damage.h;
        size_t left = crosses ? damage.x * bytes : 0;
        size_t right = crosses ? (damage.x + damage.w) * bytes : 0;
        if (memcmp(old, now, left) != 0 ||
            memcmp(old + right, now + right, (size_t)buffer->w * bytes - right) != 0)
            return false;
    }
    return true;
}

static void compare_screens(const screens *all, const kvga_frame *frame, int number)
{
    uint8_t *before = malloc(all->plain.size);
    ck_assert_ptr_nonnull(before);
    memcpy(before, all->plain.memory.bytes, all->plain.size);
    plain_present(&all->plain_buffer, &all->layout, frame);
    for (kvga_cpu_tier tier = 0; tier < KVGA_CPU_TIERS; tier++) {
        if (kvga_cpu_limit(tier) != tier)
            continue;
        kvga_rect damage;
        if (!kvga_scaler_draw(all->scalers[tier], frame, &damage, NULL) ||
            memcmp(all->images[tier].memory.bytes, all->plain.memory.bytes, all->plain.size) != 0)
            ck_abort_msg("case %d differs from the plain loop on %s", number, kvga_cpu_name(tier));
        if (!changes_lie_within(all, before, damage))
            ck_abort_msg("case %d has too little damage on %s", number, kvga_cpu_name(tier));
    }
    free(before);
}

static void run_case(int number, int frame_w, int frame_h, kvga_buffer buffer, kvga_layout layout)
{
    uint64_t seed = number;
    bool indexed = buffer.format == KVGA_BUFFER_INDEXED || random_between(&seed, 0, 1);
    source from;
    start_source(&from, &seed, frame_w, frame_h,
                 indexed ? KVGA_PIXEL_INDEXED : random_between(&seed, 1, KVGA_PIXEL_XRGB1555));
    screens all = open_screens(seed, buffer, layout);
    for (int step = 0; step < STEPS; step++) {
        compare_screens(&all, &from.frame, number);
        change_source(&from, &seed);
    }
    close_screens(&all);
    guarded_destroy(&from.pixels.memory);
}

START_TEST(every_tier_matches_the_plain_loop)
{
    uint64_t seed = 1;
    for (int number = 0; number < CASES; number++) {
        kvga_buffer buffer = { .format = number % 4 };
        buffer.w = random_between(&seed, 1, 200);
        buffer.h = random_between(&seed, 1, 60);
        int w = random_between(&seed, 1, number % 3 ? 30 : 150);
        int h = random_between(&seed, 1, number % 3 ? 12 : 70);
        run_case(number, w, h, buffer, random_layout(&seed));
    }
}

START_TEST(every_width_matches_at_one_to_one)
{
    for (int w = 1; w <= 140; w++)
        run_case(w, w, 3, (kvga_buffer){ .w = w, .h = 3 }, (kvga_layout){ KVGA_FIT_SQUARE });
}

/* As for a plane. The frames are large enough for whole groups of blocks, tiles and strips. */
START_TEST(whole_factors_match)
{
    uint64_t seed = 2;
    for (int number = 0; number < CASES; number++) {
        kvga_layout layout = random_layout(&seed);
        layout.fit = KVGA_FIT_STRETCH;
        int w = number % 3 ? random_between(&seed, 1, 150) : 8 * random_between(&seed, 8, 20);
        int h = random_between(&seed, 1, number % 8 ? 20 : 40);
        kvga_buffer buffer = { .format = number % 2 ? KVGA_BUFFER_RGB565 : KVGA_BUFFER_XRGB8888 };
        buffer.w = w * random_between(&seed, 1, 3) + layout.margins.left;
        buffer.h = h * random_between(&seed, 1, number % 5 ? 3 : 6) + layout.margins.bottom;
        if (number % 6 == 0) {
            buffer.w = 3 * w + layout.margins.left;
            buffer.h = 3 * h + layout.margins.bottom;
        }
        bool sideways = layout.rotation % 2;
        run_case(number, sideways ? h : w, sideways ? w : h, buffer, layout);
    }
}

/* While all of a frame keeps changing, the scaler keeps no copy to compare the next with. */
START_TEST(a_small_change_shows_after_a_run_of_whole_ones)
{
    uint64_t seed = 3;
    for (int number = 0; number < 40; number++) {
        int w = 4 * random_between(&seed, 2, 20), h = random_between(&seed, KV_SAMPLES, 40);
        kvga_buffer buffer = { .w = w, .h = h, .format = number / 4 % 2 };
        if (number % 5 == 0)
            buffer.w += random_between(&seed, 1, 2 * w);
        kvga_layout layout = { KVGA_FIT_STRETCH, .rotation = number % 3 ? 0 : number / 3 % 4 };
        source from;
        start_source(&from, &seed, w, h, number % 4);
        screens all = open_screens(seed, buffer, layout);
        for (int step = 0; step < STEPS; step++) {
            compare_screens(&all, &from.frame, number);
            if (step < 3)
                random_bytes(&seed, from.pixels.memory.bytes, from.pixels.size);
            else
                change_source(&from, &seed);
        }
        close_screens(&all);
        guarded_destroy(&from.pixels.memory);
    }
}

/* A plan for a wide frame must leave nothing that reads past a narrow one. */
START_TEST(a_frame_may_shrink)
{
    enum { WIDE = 1000, SCREEN_W = 3 * WIDE };
    static uint32_t pixels[WIDE];
    random_bytes(&(uint64_t){ 1 }, pixels, sizeof(pixels));
    for (kvga_filter filter = 0; filter <= KVGA_FILTER_NEAREST; filter++) {
        screens all = open_screens(1, (kvga_buffer){ .w = SCREEN_W, .h = 1 },
                                   (kvga_layout){ KVGA_FIT_ASPECT, filter });
        kvga_frame frame = { pixels, WIDE, 1, .format = KVGA_PIXEL_XRGB8888 };
        for (; frame.w > 0; frame.w /= 100) {
            frame.aspect = (frame.w == WIDE ? SCREEN_W : SCREEN_W - 20) * KVGA_FIXED_ONE;
            compare_screens(&all, &frame, frame.w);
        }
        close_screens(&all);
    }
}

START_TEST(the_largest_sizes_match)
{
    kvga_layout layout = { KVGA_FIT_STRETCH, .scanlines = true };
    run_case(1, KVGA_FRAME_MAX_SIZE, 1, (kvga_buffer){ .w = KVGA_BUFFER_MAX_SIZE, .h = 2 }, layout);
    layout.rotation = KVGA_ROTATE_90;
    run_case(2, 1, KVGA_FRAME_MAX_SIZE, (kvga_buffer){ .w = KVGA_BUFFER_MAX_SIZE - 1, .h = 1 },
             layout);
    run_case(3, KVGA_FRAME_MAX_SIZE, 1, (kvga_buffer){ .w = 1, .h = KVGA_BUFFER_MAX_SIZE }, layout);
}

/* A buffer this large is streamed to. Rows of an odd size start and end anywhere in a line. */
START_TEST(a_streamed_buffer_matches)
{
    static uint32_t pixels[2][40];
    random_bytes(&(uint64_t){ 1 }, pixels, sizeof(pixels));
    screens all = open_screens(1, (kvga_buffer){ .w = 2001, .h = 1600 }, (kvga_layout){ 0 });
    kvga_frame strip = { pixels,
                         40,
                         2,
                         .format = KVGA_PIXEL_XRGB8888,
                         .border = 0x123456,
                         .aspect = 20 * KVGA_FIXED_ONE };
    compare_screens(&all, &strip, 0);
    close_screens(&all);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_tier_matches_the_plain_loop);
    tcase_add_test(tests, every_width_matches_at_one_to_one);
    tcase_add_test(tests, whole_factors_match);
    tcase_add_test(tests, a_small_change_shows_after_a_run_of_whole_ones);
    tcase_add_test(tests, a_frame_may_shrink);
    if (kv_color_kernels.stream)
        tcase_add_test(tests, a_streamed_buffer_matches);
    tcase_add_test(tests, the_largest_sizes_match);
}
