/* Prepared sprites. Each list of pieces is one flat loop, in which nothing depends on the pixels,
 * so a clear row costs nothing and there is no branch to mispredict. */
#include "base/core.h"
#include "runtime/dsp/blit_ink.h"

/* Where a whole vector can be recoloured at once, the key among the pixels costs nothing. */
KV_INLINE bool uses_cover(kv_ink_kind ink)
{
    return kv_ink_group_w(ink) >= KV_PIECE_W;
}

/* What takes a piece's offset in the sprite to its place on the target. */
typedef struct placing {
    uintptr_t corner;
    ptrdiff_t per_row;
} placing;

KV_INLINE uint8_t *place(const kv_pen *pen, placing p, kv_piece piece, int n)
{
    uint8_t *row = (uint8_t *)(p.corner + piece.y * p.per_row); // NOLINT(performance-no-int-to-ptr)
    return pen->mirror ? row - n - piece.at : row + piece.at;
}

/* Solid pixels from a piece's first up to the one at `end`, which are fewer than a chained piece.
 */
KV_INLINE void draw_singly(const kv_pen *pen, placing p, const uint8_t *pixels, kv_piece piece,
                           int end)
{
    for (; piece.at < end; piece.at++)
        kv_ink_solid(pen, place(pen, p, piece, 1), pixels + piece.at, 1);
}

KV_INLINE void draw_list(const kv_pen *pen, placing p, const kv_pieces *rows, int list,
                         bool cropped)
{
    const int n = list == KV_COVER ? KV_PIECE_W : 1 << list;
    const uint8_t *pixels = rows->sprite->pixels;
    int w = rows->sprite->w, left = rows->left, right = rows->right;

    const kv_piece *next = rows->pieces + rows->top->start[list];
    const kv_piece *end = rows->pieces + rows->bottom->start[list];
    for (; next != end; next++) {
        kv_piece piece = *next;
        int x = piece.at - piece.y * w;
        if (cropped && (x < left || x > right - n)) {
            if (x <= left - n || x >= right)
                continue;
            if (list != KV_COVER) {
                kv_piece shown = { piece.at + kv_max(left - x, 0), piece.y };
                draw_singly(pen, p, pixels, shown, piece.at + kv_min(n, right - x));
                continue;
            }
            piece.at += (x < left ? left : right - n) - x; /* Drawing a pixel twice is harmless. */
        }
        if (list == KV_COVER)
            kv_ink_keyed(pen, place(pen, p, piece, n), pixels + piece.at, n);
        else
            kv_ink_solid(pen, place(pen, p, piece, n), pixels + piece.at, n);
    }
}

KV_INLINE void draw_chains(const kv_pen *pen, placing p, const kv_pieces *rows, bool cropped)
{
    enum { N = KV_PIECE_W };
    const uint8_t *pixels = rows->sprite->pixels;
    const kv_piece *next = rows->pieces + rows->top->start[KV_CHAINS];
    const kv_piece *end = rows->pieces + rows->bottom->start[KV_CHAINS];
    for (; next != end; next += 2) {
        kv_piece piece = next[0];
        int last = next[1].at;
        if (cropped) {
            int row = piece.y * rows->sprite->w, stop = kv_min(last + N, row + rows->right);
            piece.at = kv_max(piece.at, row + rows->left);
            if (stop <= piece.at)
                continue;
            int first = piece.at + (stop - piece.at) % N;
            draw_singly(pen, p, pixels, piece, first);
            if (first == stop)
                continue;
            piece.at = first;
            last = stop - N;
        }
        uint8_t *to = place(pen, p, piece, N);
        for (const uint8_t *from = pixels + piece.at;; from += N, to += pen->mirror ? -N : N) {
            kv_ink_solid(pen, to, from, N);
            if (from == pixels + last)
                break;
        }
    }
}

KV_INLINE void draw(const kv_pieces *job, kv_ink_kind ink, bool mirror, bool cropped)
{
    /* Copies, which the compiler need not load again after each store of pixels. */
    kvga_surface sprite = { job->sprite->pixels, job->sprite->w };
    kv_pieces rows = *job;
    rows.sprite = &sprite;
    KV_PEN(pen);
    kv_pen_init(&pen, ink, mirror, job->sprite->key, rows.paint);
    int w = sprite.w;
    placing p = { rows.corner + (mirror ? w : 0), rows.stride + (mirror ? w : -w) };
    if (uses_cover(ink)) {
        assert(rows.right - rows.left >= KV_PIECE_W);
        draw_list(&pen, p, &rows, KV_COVER, cropped);
        return;
    }
    draw_chains(&pen, p, &rows, cropped);
#pragma GCC unroll 4
    for (int list = KV_CHAINS - 1; list >= 0; list--)
        draw_list(&pen, p, &rows, list, cropped);
}

#define KERNEL(ink, mirror, cropped)                                                               \
    static void draw_##ink##_##mirror##_##cropped(const kv_pieces *rows)                           \
    {                                                                                              \
        draw(rows, KV_INK_##ink, mirror, cropped);                                                 \
    }
#define INSTALL(ink, mirror, cropped)                                                              \
    kv_blit_kernels.pieces[KV_INK_##ink][mirror][cropped] = draw_##ink##_##mirror##_##cropped;
#define EACH_WAY(X, ink) X(ink, 0, 0) X(ink, 0, 1) X(ink, 1, 0) X(ink, 1, 1)
#define EACH_KERNEL(X) EACH_WAY(X, PLAIN) EACH_WAY(X, OFFSET) EACH_WAY(X, REMAP) EACH_WAY(X, BLEND)

EACH_KERNEL(KERNEL)

/* Counted on ARM, and timed on x86. */
static const kv_ink_costs costs[KV_INKS] = {
#if KV_VEC_SIZE > 16
    [KV_INK_PLAIN] = { { [KV_COVER] = 9 }, 0, KV_VEC_SIZE, 7, 7 },
    [KV_INK_OFFSET] = { { [KV_COVER] = 11 }, 0, KV_VEC_SIZE, 10, 10 },
#elif KV_VEC_SIZE == 16
    [KV_INK_PLAIN] = { { [KV_COVER] = 10 }, 0, KV_VEC_SIZE, 5, 5, .row = 1, .ragged = 3 },
    [KV_INK_OFFSET] = { { [KV_COVER] = 11 }, 0, KV_VEC_SIZE, 10, 10 },
#else
    [KV_INK_PLAIN] = { { 7, 7, 7, 10, 4 }, 12, 8, 5, 13, .row = 2 },
    [KV_INK_OFFSET] = { { 9, 11, 11, 19, 4 }, 30, 8, 7, 25, .row = 2 },
#endif
#if KV_VEC_SIZE < 16 || (UINTPTR_MAX == UINT32_MAX && !defined(KV_VEC_LOOKUP))
    [KV_INK_REMAP] = { { 8, 11, 17, 29, 4 }, 58, KV_WORD_SIZE, 4, 5 + 3 * KV_WORD_SIZE },
    [KV_INK_BLEND] = { { 10, 15, 23, 41, 4 }, 74, KV_WORD_SIZE, 4, 3 + 5 * KV_WORD_SIZE },
#else
#ifndef KV_VEC_LOOKUP
    [KV_INK_REMAP] = { { 8, 11, 17, 29, 4 }, 50, 8, 5, 34 },
#elif KV_VEC_SIZE == 16
    [KV_INK_REMAP] = { { [KV_COVER] = 16 }, 0, KV_VEC_SIZE, 8, 20 },
#else
    [KV_INK_REMAP] = { { [KV_COVER] = 17 }, 0, KV_VEC_SIZE, 16, 16 },
#endif
    [KV_INK_BLEND] = { { 10, 15, 21, 33, 4 }, 58, 8, 4, 33 },
#endif
};

void KV_TIERED(kv_blit_pieces_init)(void)
{
    EACH_KERNEL(INSTALL)
    kv_blit_kernels.ink_costs = costs;
}
