/* Copies sprites, and cuts each into the pieces that hold its pixels. */
#include <stdlib.h>

#include "base/error.h"
#include "runtime/draw/prepared.h"
#include "runtime/surface.h"

enum {
    MOST_PIXELS = 1 << 24, /* Costs then fit an int. A larger sprite is only copied. */
    ALIGN = 16,
};

/* Counts the pieces of each list, or also stores them. */
typedef struct cutter {
    kv_piece_row next;
    kv_piece *pieces;
    bool solid, cover; /* The lists that are wanted. */
} cutter;

static void add_piece(cutter *c, int list, kv_piece piece)
{
    if (c->pieces)
        c->pieces[c->next.start[list]] = piece;
    c->next.start[list]++;
}

/* Cuts solid pieces from `length` pixels, which start at the first. */
static void cut_run(cutter *c, kv_piece piece, int length)
{
    int chained = length / KV_PIECE_W;
    if (chained > 0) {
        add_piece(c, KV_CHAINS, piece);
        piece.at += chained * KV_PIECE_W;
        add_piece(c, KV_CHAINS, (kv_piece){ piece.at - KV_PIECE_W, piece.y });
        c->next.chained += chained;
    }
    for (int list = KV_CHAINS - 1; list >= 0; list--) {
        if (length & 1 << list) {
            add_piece(c, list, piece);
            piece.at += 1 << list;
        }
    }
}

static void cut_row(cutter *c, const kvga_surface *sprite, int y)
{
    const uint8_t *row = kv_row(sprite, y);
    int w = sprite->w, covered = 0;
    for (int x = 0; x < w; x++) {
        int end = x;
        while (end < w && row[end] != sprite->key)
            end++;
        for (int first = kv_max(x, covered); c->cover && first < end; first = covered) {
            add_piece(c, KV_COVER, (kv_piece){ y * w + kv_min(first, w - KV_PIECE_W), y });
            covered = first + KV_PIECE_W;
        }
        if (c->solid)
            cut_run(c, (kv_piece){ y * w + x, y }, end - x);
        x = end;
    }
}

/* What a row takes to draw unprepared. */
static int row_cost(const kv_ink_costs *costs, const kvga_surface *sprite, int y)
{
    const uint8_t *row = kv_row(sprite, y);
    int cost = costs->row + (sprite->w % costs->group_w ? costs->ragged : 0);
    for (int x = 0; x < sprite->w; x += costs->group_w) {
        bool clear = true;
        for (int i = x; clear && i < kv_min(x + costs->group_w, sprite->w); i++)
            clear = row[i] == sprite->key;
        int group_cost = clear ? costs->clear_group : costs->other_group;
        /* A last group that is narrow costs less, though not in proportion. */
        cost += 2 * (sprite->w - x) > costs->group_w ? group_cost : (2 * group_cost + 2) / 3;
    }
    return cost;
}

/* What a sprite needs, worked out before any memory is set aside for it. */
typedef struct plan {
    kv_notes notes;
    cutter cutter; /* At the start of each list. */
    size_t piece_count;
} plan;

static plan plan_of(const kvga_surface *sprite)
{
    const kv_ink_costs *costs = kv_blit_kernels.ink_costs;
    plan p = { .notes = { .key = sprite->key, .w = sprite->w, .h = sprite->h, .costs = costs } };
    if (sprite->w <= 0 || sprite->h <= 0 || (int64_t)sprite->w * sprite->h > MOST_PIXELS)
        return p;

    cutter count = { .solid = true, .cover = sprite->w >= KV_PIECE_W };
    for (int y = 0; y < sprite->h; y++)
        cut_row(&count, sprite, y);

    for (int ink = 0; ink < KV_INKS; ink++) {
        int unprepared = 0;
        for (int y = 0; y < sprite->h; y++)
            unprepared += row_cost(&costs[ink], sprite, y);
        p.notes.row_cost[ink] = unprepared / sprite->h;
        bool cover = costs[ink].piece[KV_COVER];
        if ((cover && !count.cover) ||
            kv_pieces_cost(&costs[ink], &(kv_piece_row){ 0 }, &count.next) >= unprepared)
            continue;
        p.notes.gains |= 1 << ink;
        p.cutter.cover |= cover;
        p.cutter.solid |= !cover;
    }
    for (int list = 0; list < KV_LISTS; list++) {
        p.cutter.next.start[list] = (int32_t)p.piece_count;
        if (list == KV_COVER ? p.cutter.cover : p.cutter.solid)
            p.piece_count += count.next.start[list];
    }
    return p;
}

/* One block of memory, which is laid out twice: first with no bytes, to find its size. */
typedef struct block {
    uint8_t *bytes;
    uint64_t size;
} block;

static void *take(block *b, uint64_t size)
{
    void *taken = b->bytes ? b->bytes + b->size : NULL;
    b->size += (size + ALIGN - 1) / ALIGN * ALIGN;
    return taken;
}

/* The copy, which means nothing unless the block has bytes. */
static kvga_surface lay_out(block *b, const kvga_surface *sprite, plan p)
{
    kvga_surface copy = {
        .w = sprite->w, .h = sprite->h, .clip = sprite->clip, .key = sprite->key
    };
    if (sprite->w <= 0 || sprite->h <= 0)
        return copy;
    if (sprite->w % (KV_CACHE_LINE / 2) == 0) /* Then every row is aligned for any vector. */
        take(b, -b->size % KV_CACHE_LINE);
    copy.pixels = take(b, (uint64_t)sprite->w * sprite->h);
    for (int y = 0; b->bytes && y < sprite->h; y++)
        memcpy(kvga_surface_row(&copy, y), kv_row(sprite, y), sprite->w);
    if (!p.notes.gains)
        return copy;

    kv_notes *notes = take(b, sizeof(*notes));
    kv_piece_row *rows = take(b, (sprite->h + UINT64_C(1)) * sizeof(*rows));
    p.cutter.pieces = take(b, p.piece_count * sizeof(kv_piece));
    if (!b->bytes)
        return copy;
    for (int y = 0; y < sprite->h; y++) {
        rows[y] = p.cutter.next;
        cut_row(&p.cutter, &copy, y);
    }
    rows[sprite->h] = p.cutter.next;
    *notes = p.notes;
    notes->pixels = copy.pixels;
    notes->pieces = p.cutter.pieces;
    notes->rows = rows;
    copy.prepared = &notes->gains;
    return copy;
}

static kvga_surface *prepare(const kvga_surface *sprites, int count, plan *plans, kvga_error *error)
{
    block b = { 0 };
    take(&b, (uint64_t)count * sizeof(kvga_surface));
    for (int i = 0; i < count && b.size <= PTRDIFF_MAX; i++) {
        plans[i] = plan_of(&sprites[i]);
        lay_out(&b, &sprites[i], plans[i]);
    }
    if (b.size > PTRDIFF_MAX) {
        kv_fail_memory(error);
        return NULL;
    }
    b = (block){ kv_allocate_aligned((size_t)b.size, error) };
    kvga_surface *copies = take(&b, (uint64_t)count * sizeof(*copies));
    for (int i = 0; copies && i < count; i++)
        copies[i] = lay_out(&b, &sprites[i], plans[i]);
    return copies;
}

kvga_surface *kvga_surface_prepare(const kvga_surface *sprites, int count, kvga_error *error)
{
    if (!sprites || count < 1) {
        kv_error_set(error, KVGA_ERROR_ARGUMENT, "there are no sprites to prepare");
        return NULL;
    }
    plan *plans = kv_allocate(count, sizeof(*plans), error);
    kvga_surface *copies = plans ? prepare(sprites, count, plans, error) : NULL;
    free(plans);
    return copies;
}

void kvga_surface_destroy(kvga_surface *prepared)
{
    free(prepared);
}
