/* The memory window, singly and in bulk, against a model that takes one plane and byte at a time.
 */
#include <string.h>

#include "tests/vga/fixture.h"

enum { SET_RESET, ENABLE, COMPARE, ROTATE, READ_MAP, MODE, MISC, CARE, BIT_MASK, REGISTERS };
enum { MAX_COUNT = 300 };

static struct {
    uint8_t memory[WINDOW_SIZE][4];
    uint8_t latches[4];
    uint8_t graphics[REGISTERS];
    uint8_t map_mask;
    bool chained, odd_even;
    uint16_t segment;
} model;

static uint8_t plane_bit(uint8_t bits, int plane)
{
    return bits >> plane & 1 ? 0xff : 0;
}

static uint8_t model_output(uint8_t value, int plane)
{
    const uint8_t *graphics = model.graphics;
    int mode = graphics[MODE] & 3;
    uint8_t latch = model.latches[plane];
    uint8_t rotated = (value << 8 | value) >> (graphics[ROTATE] & 7);
    uint8_t mask = mode == 1 ? 0 : graphics[BIT_MASK] & (mode == 3 ? rotated : 0xff);
    uint8_t data = rotated;
    if (mode == 2)
        data = plane_bit(value, plane);
    else if (mode == 3 || plane_bit(graphics[ENABLE], plane))
        data = plane_bit(graphics[SET_RESET], plane);
    const uint8_t operated[] = { data, data & latch, data | latch, data ^ latch };
    return (operated[graphics[ROTATE] >> 3 & 3] & mask) | (latch & ~mask);
}

/* The place in the window, or -1. */
static int model_offset(uint16_t address)
{
    static const int firsts[] = { 0xa0000, 0xa0000, 0xb0000, 0xb8000 };
    static const int lasts[] = { 0xbffff, 0xaffff, 0xb7fff, 0xbffff };
    int map = model.graphics[MISC] >> 2 & 3, place = model.segment * 16 + address;
    return place < firsts[map] || place > lasts[map] ? -1 : (place - firsts[map]) % WINDOW_SIZE;
}

static int model_pairs(bool odd_even)
{
    return odd_even && model.graphics[MISC] & 2 ? 2 : 1;
}

static void model_poke(uint16_t address, uint8_t value)
{
    int offset = model_offset(address), turns = model.chained ? 4 : model_pairs(model.odd_even);
    int cell = model.chained ? offset / 4 : offset / turns * turns;
    for (int plane = 0; plane < 4 && offset >= 0; plane++)
        if (plane_bit(model.map_mask, plane) && plane % turns == offset % turns)
            model.memory[cell][plane] = model_output(value, plane);
}

static uint8_t model_peek(uint16_t address)
{
    const uint8_t *graphics = model.graphics;
    int offset = model_offset(address),
        turns = model.chained ? 4 : model_pairs(graphics[MODE] & 0x10);
    if (offset < 0)
        return 0xff;
    memcpy(model.latches, model.memory[model.chained ? offset / 4 : offset / turns * turns], 4);
    if (!(graphics[MODE] & 8))
        return model.latches[graphics[READ_MAP] % 4 / turns * turns + offset % turns];
    uint8_t matches = 0xff;
    for (int plane = 0; plane < 4; plane++)
        if (plane_bit(graphics[CARE], plane))
            matches &= ~(model.latches[plane] ^ plane_bit(graphics[COMPARE], plane));
    return matches;
}

/* Mostly usual values, so that the fast paths are taken and narrowly missed. */
static void choose_registers(uint64_t *seed)
{
    for (int index = 0; index < REGISTERS; index++) {
        uint8_t usual = index == BIT_MASK ? 0xff : 0;
        int choice = random_between(seed, 0, index == MODE ? 3 : 11);
        model.graphics[index] = choice < 2 ? random_next(seed) : choice == 2 ? 0 : usual;
        kvga_outw(vga, KVGA_PORT_GRAPHICS, model.graphics[index] << 8 | index);
    }
    model.chained = random_between(seed, 0, 2) == 0;
    model.map_mask = random_between(seed, 0, 1) ? 0x0f : random_next(seed);
    model.odd_even = random_between(seed, 0, 1);
    model.segment =
        random_between(seed, 0, 5) ? 0xa000 : 0x9800 + 0x800 * random_between(seed, 0, 4);
    kvga_vram_set_segment(vga, model.segment);
    kvga_outw(vga, KVGA_PORT_SEQUENCER, model.chained << 11 | !model.odd_even << 10 | 0x0204);
    kvga_outw(vga, KVGA_PORT_SEQUENCER, model.map_mask << 8 | 0x02);
}

/* Near the wrap and near each other, so that ranges cross it and overlap. */
static void make_random_access(uint64_t *seed)
{
    uint16_t to = random_between(seed, -MAX_COUNT, MAX_COUNT);
    uint16_t from = to + random_between(seed, -MAX_COUNT, MAX_COUNT) / random_between(seed, 1, 50);
    int count = random_between(seed, 0, MAX_COUNT);
    uint8_t bytes[MAX_COUNT];
    random_bytes(seed, bytes, sizeof bytes);

    switch (random_between(seed, 0, 4)) {
    case 0:
        kvga_vram_write(vga, to, bytes, count);
        for (int i = 0; i < count; i++)
            model_poke(to + i, bytes[i]);
        break;
    case 1:
        kvga_vram_fill(vga, to, bytes[0], count);
        for (int i = 0; i < count; i++)
            model_poke(to + i, bytes[0]);
        break;
    case 2:
        kvga_vram_copy(vga, to, from, count);
        for (int i = 0; i < count; i++)
            model_poke(to + i, model_peek(from + i));
        break;
    case 3:
        kvga_vram_read(vga, from, bytes, count);
        for (int i = 0; i < count; i++)
            if (bytes[i] != model_peek(from + i))
                ck_abort_msg("byte %d of a bulk read differs", i);
        break;
    default:
        ck_assert_uint_eq(kvga_vram_peek(vga, from), model_peek(from));
        kvga_vram_poke(vga, to, bytes[0]);
        model_poke(to, bytes[0]);
    }
}

START_TEST(every_access_matches_the_model)
{
    uint64_t seed = _i;
    const uint8_t *memory = noisy_memory();
    memset(&model, 0, sizeof model);
    memcpy(model.memory, memory, MEMORY_SIZE);
    for (int round = 0; round < 150; round++) {
        choose_registers(&seed);
        make_random_access(&seed);
        make_random_access(&seed);
        ck_assert_msg(memcmp(model.memory, memory, MEMORY_SIZE) == 0, "round %d", round);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    add_vga_fixture(tests);
    tcase_add_loop_test(tests, every_access_matches_the_model, 0, 12);
}
