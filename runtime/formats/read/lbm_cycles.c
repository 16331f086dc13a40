/* The colour cycles of IFF pictures. */
#include "runtime/formats/read/decoder.h"

/* Both chunks start with two bytes, words for the rate and the flags, and two more bytes. */
enum { HEADER_SIZE = 8, ACTIVE = 1, REVERSE = 2, RATE_OFF = 36 };

static bool can_add_cycle(const kvga_asset *asset, kv_bytes chunk)
{
    return chunk.size >= HEADER_SIZE && asset->cycle_count < KVGA_ASSET_MAX_CYCLES;
}

/* Amiga programs turn a range off with its flag, or with a rate of 36. */
static int rate_of(kv_bytes chunk, int flags)
{
    int rate = (int16_t)kv_be16(chunk.data + 2);
    if (rate <= RATE_OFF || !(flags & ACTIVE))
        return 0;
    return flags & REVERSE ? -rate : rate;
}

void kv_lbm_read_crng(kvga_asset *asset, kv_bytes chunk, bool from_pc)
{
    if (!can_add_cycle(asset, chunk))
        return;
    kvga_color_cycle cycle = { .first = chunk.data[6], .last = chunk.data[7] };
    /* Some programs leave junk in the flags. The PC's Deluxe Paint goes by the rate alone. */
    int flags = kv_be16(chunk.data + 4);
    if (flags <= (ACTIVE | REVERSE))
        cycle.rate = rate_of(chunk, from_pc ? flags | ACTIVE : flags);
    if (cycle.first < cycle.last)
        asset->cycles[asset->cycle_count++] = cycle;
}

/* The colours come first and then the entries, each after a byte for its place in the range. */
enum { COLOR_SIZE = 4, ENTRY_SIZE = 2, PLACES = 256 };

/* Puts the cells in the order of their places, and returns how many there are. */
static int list_cells(kvga_cycle_cell *cells, const uint8_t *item, int colors, int entries)
{
    bool filled[PLACES] = { 0 };
    for (int i = 0; i < colors; i++, item += COLOR_SIZE) {
        cells[item[0]] = (kvga_cycle_cell){ -1, kvga_rgb_from_8bit(item[1], item[2], item[3]) };
        filled[item[0]] = true;
    }
    for (int i = 0; i < entries; i++, item += ENTRY_SIZE) {
        cells[item[0]] = (kvga_cycle_cell){ .index = item[1] };
        filled[item[0]] = true;
    }
    int count = 0;
    for (int place = 0; place < PLACES; place++) {
        if (filled[place])
            cells[count++] = cells[place];
    }
    return count;
}

bool kv_lbm_read_drng(kvga_asset *asset, kv_bytes chunk, kvga_error *error)
{
    if (!can_add_cycle(asset, chunk))
        return true;
    int colors = chunk.data[6], entries = chunk.data[7];
    if (entries == 0 || (int)chunk.size < HEADER_SIZE + colors * COLOR_SIZE + entries * ENTRY_SIZE)
        return true;

    kvga_cycle_cell cells[PLACES];
    kvga_color_cycle cycle = {
        .first = KVGA_COLORS - 1,
        .rate = rate_of(chunk, kv_be16(chunk.data + 4) & ACTIVE),
        .cell_count = list_cells(cells, chunk.data + HEADER_SIZE, colors, entries),
    };
    if (cycle.cell_count < 2)
        return true;
    cycle.cells = kv_allocate(cycle.cell_count, sizeof *cells, error);
    if (!cycle.cells)
        return false;
    for (int i = 0; i < cycle.cell_count; i++) {
        cycle.cells[i] = cells[i];
        if (cells[i].index >= 0) {
            cycle.first = (uint8_t)kv_min(cycle.first, cells[i].index);
            cycle.last = (uint8_t)kv_max(cycle.last, cells[i].index);
        }
    }
    asset->cycles[asset->cycle_count++] = cycle;
    return true;
}
