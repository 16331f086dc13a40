/* Drawing one surface on another. Every call clips to the target and is right for any int
 * coordinates. The source's own clip plays no part: draw a kvga_surface_view for a piece of it.
 *
 * Source and target may overlap: the source is drawn as it was before the call. Only a source of
 * over 8 KB that overlaps, and is also mirrored, scaled, rotated or of another stride, makes a call
 * allocate. It then draws nothing if there is no memory. */
#ifndef KMSVGA_BLIT_H
#define KMSVGA_BLIT_H

#include <kmsvga/palette.h>
#include <kmsvga/surface.h>

KVGA_BEGIN_API

/* These are alternatives, not bits. */
typedef enum kvga_blit_operation {
    KVGA_BLIT_COPY,   /* Every pixel: QBasic's PSET. */
    KVGA_BLIT_KEYED,  /* All but the source's key colour. */
    KVGA_BLIT_BEHIND, /* Keyed, and only where the target is 0. */
    KVGA_BLIT_INVERT, /* The source's complement: QBasic's PRESET. */
    KVGA_BLIT_AND,
    KVGA_BLIT_OR,
    KVGA_BLIT_XOR,
    KVGA_BLIT_MASK, /* 255 for the source's key colour and 0 for the rest: an AND mask. */
} kvga_blit_operation;

/* One operation, and either or both of the mirrors. */
typedef unsigned kvga_blit_flags;
#define KVGA_BLIT_MIRROR_X (1 << 3) /* Left and right change places. */
#define KVGA_BLIT_MIRROR_Y (1 << 4) /* Top and bottom change places. */

/* The flags for an operation and two conditions, as in `KVGA_BLIT(KEYED, faces_left, false)`. It
 * takes one operation's name, so two of them do not compile. */
#define KVGA_BLIT(operation, mirror_x, mirror_y)                                                   \
    (KVGA_BLIT_##operation | ((mirror_x) ? KVGA_BLIT_MIRROR_X : 0) |                               \
     ((mirror_y) ? KVGA_BLIT_MIRROR_Y : 0))

/* Draws `source` with its top left corner at (x, y). */
void kvga_blit(const kvga_surface *target, int x, int y, const kvga_surface *source,
               kvga_blit_flags flags);

/* The same, drawing colour c as remap->to[c]. The key is tested before the table is applied. */
void kvga_blit_remapped(const kvga_surface *target, int x, int y, const kvga_surface *source,
                        kvga_blit_flags flags, const kvga_remap *remap);

/* The same, drawing colour c over colour t as blend->source[c].to[t]: translucency, light. */
void kvga_blit_blended(const kvga_surface *target, int x, int y, const kvga_surface *source,
                       kvga_blit_flags flags, const kvga_blend *blend);

/* Stretches `source` over `area`. Each pixel takes the source pixel under its centre.
 * Mirrors apply to the source, before it is stretched. */
void kvga_blit_scaled(const kvga_surface *target, kvga_rect area, const kvga_surface *source,
                      kvga_blit_flags flags);

/* Scaling about a pivot, then rotation about it. */
typedef struct kvga_transform {
    kvga_point pivot; /* From the source's top left corner, after mirroring. */
    kvga_angle angle;
    /* Default KVGA_FIXED_ONE; below 0 mirrors about the pivot; kvga_exactly(0) shows nothing. */
    kvga_fixed scale_x, scale_y;
} kvga_transform;

/* Draws `source` transformed, with its pivot at the top left corner of pixel (x, y). Each pixel
 * takes the source pixel under its centre, and those with none are left alone. */
void kvga_blit_transformed(const kvga_surface *target, int x, int y, const kvga_surface *source,
                           kvga_blit_flags flags, const kvga_transform *transform);

KVGA_END_API

#if defined(__cplusplus) && __cplusplus >= 201103L
/* Two operations would make a third. */
extern "C++" void operator|(kvga_blit_operation, kvga_blit_operation) = delete;
#endif

#endif
