/* What kvga_surface_prepare notes about a sprite. */
#pragma once

#include "runtime/dsp/blit.h"

typedef struct kv_notes {
    /* Bit n is set if ink n is quicker from the pieces. A surface's `prepared` points here, so that
     * whatever changes its pixels can clear this. */
    uint8_t gains;

    /* The sprite that they are of. A view, or a struct that a program has edited, differs. */
    uint8_t key;
    int w, h;
    const uint8_t *pixels;

    /* What the gains were worked out from, which is another tier's after kvga_cpu_limit. */
    const kv_ink_costs *costs;
    int row_cost[KV_INKS]; /* The mean, when it is drawn unprepared. */

    const kv_piece *pieces;
    const kv_piece_row *rows; /* One more than h. */
} kv_notes;

/* Whether a keyed blit of this ink should try kv_canvas_draw_prepared. False for KV_INKS. */
KV_INLINE bool kv_is_prepared(const kvga_surface *sprite, kv_ink_kind ink)
{
    return sprite->prepared && *sprite->prepared >> ink & 1;
}

/* What drawing the pieces from one row to just above another takes, setting out included. */
KV_INLINE int kv_pieces_cost(const kv_ink_costs *costs, const kv_piece_row *top,
                             const kv_piece_row *bottom)
{
    enum { COVER_SETUP = 100, SOLID_SETUP = 110 };
    if (costs->piece[KV_COVER])
        return COVER_SETUP +
               (bottom->start[KV_COVER] - top->start[KV_COVER]) * costs->piece[KV_COVER];
    int cost = SOLID_SETUP + (bottom->chained - top->chained) * costs->chained;
#pragma GCC unroll 5
    for (int list = 0; list < KV_COVER; list++)
        cost += (bottom->start[list] - top->start[list]) * costs->piece[list];
    return cost;
}
