#include "backends/console/kms/plan.h"

/* A smoothing filter blurs an edge over about one pixel of its source, so a source enlarged three
 * times looks sharp. More would cost nearly as much as drawing the whole screen. */
enum { MAX_PRESCALE = 3 };

static kvga_layout turn_clockwise(kvga_layout layout)
{
    kvga_layout turned = layout;
    turned.rotation = layout.rotation == KVGA_ROTATE_270 ? KVGA_ROTATE_0 : layout.rotation + 1;
    turned.margins.top = layout.margins.left;
    turned.margins.right = layout.margins.top;
    turned.margins.bottom = layout.margins.right;
    turned.margins.left = layout.margins.bottom;
    if (layout.screen_aspect)
        turned.screen_aspect = (int64_t)KVGA_FIXED_ONE * KVGA_FIXED_ONE / layout.screen_aspect;
    return turned;
}

kv_plan_request kv_plan_request_make(const kv_output *output, const kv_display_settings *settings)
{
    kvga_layout layout = settings->layout;
    for (kvga_rotation turns = 0; turns < output->panel_rotation; turns++)
        layout = turn_clockwise(layout);
    if (!layout.screen_aspect)
        layout.screen_aspect = output->screen_aspect;
    return (kv_plan_request){
        .screen_w = output->mode.hdisplay,
        .screen_h = output->mode.vdisplay,
        .layout = layout,
        .may_scale = output->atomic && !settings->cpu_scaling,
        .has_nearest = output->has_nearest,
    };
}

/* One axis of a plan. The first three are in the screen's pixels, from the plane's edge. */
typedef struct axis {
    int plane_size, picture_start, picture_size;
    int frame_size;
} axis;

typedef struct buffer_axis {
    int size, before, after;
} buffer_axis;

static buffer_axis shrink(axis along, int prescale)
{
    int picture = along.frame_size * prescale;
    int screen_after = along.plane_size - along.picture_start - along.picture_size;
    int half = along.picture_size / 2;
    int before = (along.picture_start * picture + half) / along.picture_size;
    int after = (screen_after * picture + half) / along.picture_size;
    return (buffer_axis){ before + picture + after, before, after };
}

static bool scales_evenly(axis along)
{
    return along.plane_size % shrink(along, 1).size == 0;
}

static int prescale(axis along)
{
    return kv_min(along.picture_size / along.frame_size, MAX_PRESCALE);
}

/* False if a plane over `place` would save nothing. */
static bool plan_plane(const kv_plan_request *request, const kvga_frame *frame, kvga_rect picture,
                       kvga_rect place, kv_plan *plan)
{
    kvga_rotation rotation = request->layout.rotation;
    bool turned = rotation == KVGA_ROTATE_90 || rotation == KVGA_ROTATE_270;
    axis across = { place.w, picture.x - place.x, picture.w, turned ? frame->h : frame->w };
    axis down = { place.h, picture.y - place.y, picture.h, turned ? frame->w : frame->h };
    if (prescale(across) < 1 || prescale(down) < 1)
        return false;

    bool nearest = request->has_nearest && (request->layout.filter == KVGA_FILTER_NEAREST ||
                                            (scales_evenly(across) && scales_evenly(down)));
    buffer_axis x = shrink(across, nearest ? 1 : prescale(across));
    buffer_axis y = shrink(down, nearest ? 1 : prescale(down));
    *plan = (kv_plan){
        .w = x.size,
        .h = y.size,
        .layout = { .fit = KVGA_FIT_STRETCH,
                    .filter = KVGA_FILTER_NEAREST,
                    .rotation = rotation,
                    .margins = { x.before, y.before, x.after, y.after } },
        .place = place,
        .on_plane = true,
        .nearest = nearest,
    };
    return plan->w < place.w || plan->h < place.h;
}

int kv_make_plans(const kv_plan_request *request, const kvga_frame *frame,
                  kv_plan plans[KV_MAX_PLANS])
{
    kvga_rect screen = { 0, 0, request->screen_w, request->screen_h };
    kvga_rect picture = kvga_layout_place(&request->layout, frame, screen.w, screen.h);
    int count = 0;
    /* Scanlines need every row of the screen. */
    if (request->may_scale && !request->layout.scanlines) {
        if (!request->needs_border)
            count += plan_plane(request, frame, picture, picture, &plans[count]);
        /* This one has the border in it, and suits planes that must cover the screen. */
        count += plan_plane(request, frame, picture, screen, &plans[count]);
    }
    plans[count] = (kv_plan){ screen.w, screen.h, request->layout, screen };
    return count + 1;
}
