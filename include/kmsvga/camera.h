/* A camera that follows a point of the world, and stays within bounds. */
#ifndef KMSVGA_CAMERA_H
#define KMSVGA_CAMERA_H

#include <kmsvga/geometry.h>

KVGA_BEGIN_API

/* Zeroed fields are defaults, and any may change from one tick to the next. */
typedef struct kvga_camera {
    int w, h; /* Of the view, in pixels. */
    /* The view stays inside this part of the world, or is centred on one that is too small for it.
     * Default: there are no bounds. */
    kvga_rect bounds;
    /* The target moves freely in this part of the view. Default: the pixel at its centre. */
    kvga_rect zone;
    /* Looks ahead by this much, in the target's units. The point that far from the target is kept
     * in the zone, even if the target must then leave it. */
    kvga_point lead;
    /* On each axis, a tick takes the camera 1/ease of the way to where it should be. Default 1. */
    kvga_point ease;
    int fraction_bits; /* In the target's x and y: 0 for pixels, and 16 for a kvga_fixed. */

    kvga_point position; /* The point of the world at the view's top left corner. */
    kvga_point fraction; /* The rest of that, in 65536ths of a pixel. */
    bool placed;         /* While it is false, as it is at first, the next move is a jump. */
    uintptr_t reserved[4];
} kvga_camera;

/* Moves the camera for one tick, after a target that is at (x, y). Returns its new `position`,
 * which a scene takes as its `camera`. */
kvga_point kvga_camera_follow(kvga_camera *camera, int x, int y);

KVGA_END_API

#endif
