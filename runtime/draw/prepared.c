/* Draws a prepared sprite from its pieces. */
#include "runtime/draw/canvas.h"

KV_INLINE bool notes_apply(const kv_notes *notes, const kvga_surface *sprite)
{
    return sprite->pixels == notes->pixels && sprite->w == notes->w && sprite->h == notes->h &&
           kv_stride(sprite) == notes->w && sprite->key == notes->key &&
           notes->costs == kv_blit_kernels.ink_costs;
}

/* Whether the pieces are still quicker when only so much of the sprite shows. Those that are cut
 * off at a side must be looked at all the same. */
KV_INLINE bool part_gains(const kv_notes *notes, kv_ink_kind ink, const kv_pieces *rows,
                          kv_size shown)
{
    enum { CUT_ROW_COST = 12 };
    const kv_ink_costs *costs = &notes->costs[ink];
    int64_t cost = kv_pieces_cost(costs, rows->top, rows->bottom);
    int64_t unprepared = (int64_t)notes->row_cost[ink] * shown.h;
    if (shown.w == notes->w)
        return cost < unprepared;
    if (costs->piece[KV_COVER] && shown.w < KV_PIECE_W)
        return false;
    /* A chain is cut short, which for a plain copy costs next to nothing. */
    int chain_cost = ink == KV_INK_PLAIN ? costs->chained : 0;
    int64_t chains = (int64_t)(rows->bottom->chained - rows->top->chained) * chain_cost;
    cost -= chains;
    cost += cost / 2 + (costs->piece[KV_COVER] ? 0 : CUT_ROW_COST * shown.h);
    return cost * notes->w < (unprepared - chains) * shown.w;
}

bool kv_canvas_draw_prepared(const kv_canvas *canvas, int x, int y, const kvga_surface *source,
                             const kv_paint *paint, kv_ink_kind ink)
{
    const kv_notes *notes = (const void *)source->prepared;
    if (!notes_apply(notes, source))
        return false;
    int w = notes->w, h = notes->h;
    kvga_rect area = { x, y, w, h };
    if (!kv_canvas_clip(canvas, &area))
        return true;

    bool mirror = paint->flags & KVGA_BLIT_MIRROR_X;
    int left = mirror ? w - area.w - (area.x - x) : area.x - x, top = area.y - y;
    ptrdiff_t stride = canvas->stride;
    if (paint->flags & KVGA_BLIT_MIRROR_Y) {
        top = h - area.h - top;
        stride = -stride;
    }
    ptrdiff_t first_row = (ptrdiff_t)y + (paint->flags & KVGA_BLIT_MIRROR_Y ? h - 1 : 0);
    kv_pieces rows = {
        .corner = (uintptr_t)canvas->pixels + (uintptr_t)first_row * canvas->stride + x,
        .stride = stride,
        .sprite = source,
        .pieces = notes->pieces,
        .top = notes->rows + top,
        .bottom = notes->rows + top + area.h,
        .left = left,
        .right = left + area.w,
        .paint = paint,
    };
    bool cropped = area.w < w;
    if ((cropped || area.h < h) && !part_gains(notes, ink, &rows, (kv_size){ area.w, area.h }))
        return false;
    kv_blit_kernels.pieces[ink][mirror][cropped](&rows);
    return true;
}
