/* Surfaces: rectangles of 8-bit pixels. Pages, sprites and off-screen buffers are all surfaces. */
#ifndef KMSVGA_SURFACE_H
#define KMSVGA_SURFACE_H

#include <kmsvga/error.h>
#include <kmsvga/geometry.h>

KVGA_BEGIN_API

/* Describes pixels and does not own them: copy it freely. A const surface can be drawn on, since
 * the description does not change. Zeroed fields are defaults. */
typedef struct kvga_surface {
    uint8_t *pixels;
    int w, h;
    ptrdiff_t stride;  /* Bytes from one row to the next; 0 means w. */
    kvga_rect clip;    /* Drawing on the surface stays inside this; all zero means no clip. */
    uint8_t key;       /* The colour that is clear when the surface is drawn keyed. */
    uint8_t *prepared; /* Set only by kvga_surface_prepare. */
    uintptr_t reserved[1];
} kvga_surface;

/* The same pixels and coordinates, with the clip narrowed to `area`. An empty area, or one outside
 * the present clip, gives a surface that takes no drawing. */
kvga_surface kvga_surface_clip(const kvga_surface *surface, kvga_rect area);

/* The part of the surface inside `area`, with (0, 0) at that part's corner: a viewport to draw in,
 * or one sprite of a sheet. It shares the pixels and keeps the clip and key. */
kvga_surface kvga_surface_view(const kvga_surface *surface, kvga_rect area);

/* Copies `count` sprites, and notes which pieces of each hold pixels. Keyed blits, remapped and
 * blended ones too, then skip the rest wherever that is quicker. The pixels drawn are the same.
 *
 * Returns an array of the copies, which own their pixels, for kvga_surface_destroy. It is NULL,
 * with an error, if `count` is below 1 or memory runs out. The originals are no longer needed.
 *
 * A copy is a surface like any other. A view of it, or a blit with another key, has the ordinary
 * speed. So has the copy itself once it has been drawn on, or kvga_surface_row has been called on
 * it. A write straight through `pixels` goes unnoticed, so take a row first. */
kvga_surface *kvga_surface_prepare(const kvga_surface *sprites, int count, kvga_error *error);

/* Frees an array from kvga_surface_prepare, whose views and copies end with it. Accepts NULL. */
void kvga_surface_destroy(kvga_surface *prepared);

/* The first pixel of row y, which must be on the surface, to read or write. */
static inline uint8_t *kvga_surface_row(const kvga_surface *surface, int y)
{
    if (surface->prepared)
        *surface->prepared = 0;
    return surface->pixels + y * (surface->stride ? surface->stride : surface->w);
}

KVGA_END_API

#endif
