/* Kernels: rectangles of 8-bit pixels. They take work that is clipped and not empty, and touch no
 * byte outside it. Strides may be negative. */
#pragma once

#include <kmsvga/blit.h>

#include "runtime/dsp/tier.h"

/* One argument, so that a blit's six travel in registers. On 32-bit ARM, GCC would copy it through
 * memory if it were less aligned. */
typedef struct kv_size {
    _Alignas(int64_t) int w;
    int h;
} kv_size;

enum {
    KV_BLIT_OPERATION = KVGA_BLIT_MIRROR_X - 1,   /* The flags' bits that hold the operation. */
    KV_BLIT_VARIANT = 2 * KVGA_BLIT_MIRROR_X - 1, /* Those that choose a kernel. */
};

KV_INLINE bool kv_is_keyed(kvga_blit_flags flags)
{
    return (flags & KV_BLIT_OPERATION) == KVGA_BLIT_KEYED;
}

/* `from` is the leftmost pixel of the first row read, mirrored or not. */
typedef void kv_blit_kernel(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                            ptrdiff_t from_stride, kv_size size, uint8_t key);

/* How source pixels go on the target. Zeroed fields do nothing. The key is tested first, then the
 * colour changes in this order, and then the operation is applied. */
typedef struct kv_paint {
    kvga_blit_flags flags;
    uint8_t offset; /* Added, modulo 256. */
    const kvga_remap *remap;
    const kvga_blend *blend;
} kv_paint;

/* The keyed paints that have kernels of their own: each changes colours in at most one way. */
typedef enum kv_ink_kind {
    KV_INK_PLAIN,
    KV_INK_OFFSET,
    KV_INK_REMAP,
    KV_INK_BLEND,
    KV_INKS
} kv_ink_kind;

typedef void kv_ink_kernel(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                           ptrdiff_t from_stride, kv_size size, uint8_t key, const kv_paint *paint);

/* A few pixels in a row of a packed sprite. `at` is the first one's offset, y * w + x. */
typedef struct kv_piece {
    int32_t at, y;
} kv_piece;

/* A sprite is cut into pieces in two ways. Solid pieces hold each of its pixels once, and nothing
 * else: list n has those 2^n wide. The widest come in chains, of which KV_CHAINS lists just the
 * first piece and the last. The cover's pieces suit a vector, and may hold the key too. */
enum { KV_CHAINS = 4, KV_COVER, KV_LISTS, KV_PIECE_W = 1 << KV_CHAINS };

/* Where the pieces of a row start in each list. A list runs from the top row down. */
typedef struct kv_piece_row {
    int32_t start[KV_LISTS];
    int32_t chained; /* The pieces in the chains above it. */
} kv_piece_row;

/* Some rows of a sprite, to be drawn from their pieces. */
typedef struct kv_pieces {
    uintptr_t corner; /* Where the left end of row 0 would be drawn. It may be off the target. */
    ptrdiff_t stride; /* From there to row 1. */
    const kvga_surface *sprite;
    const kv_piece *pieces;
    const kv_piece_row *top, *bottom; /* The second is just outside. */
    int left, right; /* The sprite's columns that show. For a cover, at least KV_PIECE_W. */
    const kv_paint *paint;
} kv_pieces;

/* What an ink takes on a tier, in about an instruction's time. */
typedef struct kv_ink_costs {
    uint8_t piece[KV_LISTS]; /* 0 for the lists that it does not draw from. */
    uint8_t chained;         /* For each piece of a chain, on top of that. */
    /* Unprepared, it works in groups of pixels, some of which hold only the key. */
    uint8_t group_w, clear_group, other_group;
    uint8_t row;    /* On top of its groups. */
    uint8_t ragged; /* On top of that, if its last group is narrow. */
} kv_ink_costs;

enum {
    KV_STAGE_SIZE = 8192, /* Bytes of scratch pixels: a few such fit in any L1 cache. */
    KV_STAGE_ALIGN = 32,  /* The widest vector. */
    KV_WINDOW = 16,       /* The source pixels that one shuffle can choose from. */
    KV_TEXT_W = 1040,     /* The widest target and glyph that the `text` kernel takes. */
};

/* A glyph of a proportional font, of which w columns are drawn. */
typedef struct kv_spaced_glyph {
    const uint8_t *bits;
    int left, w;
} kv_spaced_glyph;

/* A line of glyphs of w by h bits, laid out as in a font. None is wholly off the target. */
typedef struct kv_glyphs {
    const uint8_t *const *bits; /* Of glyphs that follow each other. */
    int count, w, h;
    int left; /* Where the line starts on the target. */
    /* If set, it stands for `bits`. They are placed from `left`, in any order, and may overlap. */
    const kv_spaced_glyph *spaced;
    int top; /* Their row that is the target's first. */
    uint8_t color;
} kv_glyphs;

/* Colours the pixels whose bits are set. */
typedef void kv_text_kernel(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_glyphs *text);

/* Target pixel (x, y) comes from pixels[rows[y] + columns[x]]. The columns run one way. */
typedef struct kv_stretch {
    const uint8_t *pixels;
    const int *columns;
    const ptrdiff_t *rows;
    int source_w;
    bool shrinks; /* Some KV_WINDOW columns in a row span two windows. None may span more. */
    bool keyed;
    uint8_t key;
} kv_stretch;

/* The columns of one row that a picture covers: none unless first < end. */
typedef struct kv_run {
    int first, end;
} kv_run;

enum { KV_POINT = 32 };

/* A source column or row at a target's corner, and its change with each pixel to the right and
 * down. They have KV_POINT bits of fraction, and wrap. */
typedef struct kv_walk {
    uint64_t at, per_x, per_y;
} kv_walk;

/* A source seen at an angle, on the runs of a target that it covers. */
typedef struct kv_turn {
    const uint8_t *pixels;
    ptrdiff_t stride;
    bool compact; /* Every pixel's offset from the first fits a uint32_t. */
    kv_walk column, row;
    const kv_run *runs;
} kv_turn;

/* A kv_walk in 16.16. */
typedef struct kv_short_walk {
    int32_t at, per_x, per_y;
} kv_short_walk;

/* A keyed source that is seen at an angle, at its own size. */
typedef struct kv_spin {
    const uint8_t *pixels;
    ptrdiff_t stride;
    kv_size size;
    uint8_t key;
    kv_short_walk column, row;
} kv_spin;

enum {
    KV_SPIN_MOST = 4096, /* Its greatest width, height and stride. */
    KV_SPIN_BLOCK = 4,
};

extern struct kv_blit_kernels {
    /* By flags & KV_BLIT_VARIANT. A negative stride mirrors top and bottom. */
    kv_blit_kernel *blit[KV_BLIT_VARIANT + 1];

    /* Keyed and recoloured, by ink and by whether left and right change places. Source and target
     * are apart. The plain ink's are NULL on tiers where skipping clear pixels gains nothing. */
    kv_ink_kernel *inked[KV_INKS][2];

    /* The same for a prepared sprite, and by whether any of its columns are cut off. */
    void (*pieces[KV_INKS][2][2])(const kv_pieces *rows);
    const kv_ink_costs *ink_costs; /* By ink. */

    void (*fill)(uint8_t *to, ptrdiff_t stride, kv_size size, uint8_t color);

    /* The second goes a glyph at a time, and the first calls it where that is better. */
    kv_text_kernel *text, *stencil;

    /* Paints `count` pixels, without mirroring, from one scratch buffer on another. It may run on
     * to a multiple of KV_STAGE_ALIGN. */
    void (*recolor)(uint8_t *to, const uint8_t *from, int count, const kv_paint *paint,
                    uint8_t key);

    /* Draws a scaled source. Both it and the target are at least KV_WINDOW wide. It is NULL on
     * tiers that have no vectors. */
    void (*stretch)(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_stretch *source);

    /* The same for any sizes and columns. It ignores `shrinks`. */
    void (*gather)(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_stretch *source);

    /* Copies to the runs of h rows, and leaves the rest. */
    void (*turn)(uint8_t *to, ptrdiff_t stride, int h, const kv_turn *source);

    /* Draws on a target of at least spin_w by KV_SPIN_BLOCK. The source has a margin of its key on
     * every side, of spin_w + 1, which is how far apart the pixels that are drawn together can be.
     * 2 more bytes can be read after that. It is NULL on tiers with no vectors. */
    void (*spin_blocks)(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_spin *source);
    int spin_w;

    /* Draws on the runs of h rows. It is NULL where `turn` and a keyed blit are quicker. */
    void (*spin_runs)(uint8_t *to, ptrdiff_t stride, int h, const kv_spin *source,
                      const kv_run *runs);
} kv_blit_kernels __attribute__((visibility("hidden")));

KV_DECLARE_TIERED(kv_blit_kernels_init);
KV_DECLARE_TIERED(kv_blit_pieces_init);
KV_DECLARE_TIERED(kv_blit_recolor_init);
KV_DECLARE_TIERED(kv_blit_spin_init);
KV_DECLARE_TIERED(kv_blit_stencil_init);
KV_DECLARE_TIERED(kv_blit_stretch_init);
KV_DECLARE_TIERED(kv_blit_text_init);
KV_DECLARE_TIERED(kv_blit_turn_init);
