#include "backends/console/kms/plan.h"

#include "runtime/scanout/layout.h"

/* A smoothing filter blurs an edge over about one pixel of its source, so a source enlarged three
 * times looks sharp. More would cost nearly as much as drawing the whole screen. */
enum { MAX_PRESCALE = 3 };

/* Across scanlines: one bright pixel and one dark. */
enum { SCANLINE_PRESCALE = 2 };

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
        .format = output->format,
        .may_scale = output->atomic && !settings->cpu_scaling,
        .has_nearest = output->has_nearest,
        .has_rotation = output->has_rotation,
        .has_rgb565 = output->has_rgb565,
    };
}

/* One axis of a plan. The first three are in the screen's pixels, from the plane's edge. */
typedef struct axis {
    int plane_size, picture_start, picture_size;
    int frame_size;
    bool crosses_scanlines;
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

static int prescale(axis along, bool nearest)
{
    int most = nearest ? 1 : MAX_PRESCALE;
    return kv_min(along.picture_size / along.frame_size,
                  along.crosses_scanlines ? SCANLINE_PRESCALE : most);
}

/* False if a plane over `place` would save nothing. */
static bool plan_plane(const kv_plan_request *request, const kvga_frame *frame, kvga_rect picture,
                       kvga_rect place, kv_plan *plan)
{
    kvga_rotation rotation = request->layout.rotation;
    kv_size size = kv_turned_size(frame, rotation);
    bool scanlines = request->layout.scanlines, sideways = kv_is_sideways(rotation);
    axis across = { place.w, picture.x - place.x, picture.w, size.w, scanlines && sideways };
    axis down = { place.h, picture.y - place.y, picture.h, size.h, scanlines && !sideways };
    if (picture.w < size.w || picture.h < size.h)
        return false;

    bool nearest = request->has_nearest && (request->layout.filter == KVGA_FILTER_NEAREST ||
                                            (scales_evenly(across) && scales_evenly(down)));
    buffer_axis x = shrink(across, prescale(across, nearest));
    buffer_axis y = shrink(down, prescale(down, nearest));
    *plan = (kv_plan){
        .w = x.size,
        .h = y.size,
        .layout = { .fit = KVGA_FIT_STRETCH,
                    .filter = KVGA_FILTER_NEAREST,
                    .rotation = rotation,
                    .scanlines = scanlines,
                    .margins = { x.before, y.before, x.after, y.after } },
        .place = place,
        .on_plane = true,
        .nearest = nearest,
        .format = request->format,
    };
    return plan->w < place.w || plan->h < place.h;
}

/* Leaves more of the plan's work to the plane. False if there is none to leave. */
static bool lighten(const kv_plan_request *request, const kvga_frame *frame, kv_plan *plan)
{
    /* Scanlines and a border have colours that RGB565 lacks. */
    bool stays_rgb565 = request->has_rgb565 && frame->format == KVGA_PIXEL_RGB565 &&
                        plan->format != KVGA_BUFFER_RGB565 && !request->layout.scanlines &&
                        !request->needs_border;
    if (stays_rgb565)
        plan->format = KVGA_BUFFER_RGB565;

    plan->upside_down = request->has_rotation && plan->layout.rotation == KVGA_ROTATE_180;
    if (plan->upside_down)
        plan->layout = turn_clockwise(turn_clockwise(plan->layout));
    return stays_rgb565 || plan->upside_down;
}

/* A driver may scale, and yet refuse to do more at the same time. Returns how many it added. */
static int add_plane_plans(const kv_plan_request *request, const kvga_frame *frame,
                           kvga_rect picture, kvga_rect place, kv_plan *plans)
{
    kv_plan plain;
    if (!plan_plane(request, frame, picture, place, &plain))
        return 0;
    plans[0] = plain;
    int count = lighten(request, frame, &plans[0]);
    plans[count] = plain;
    return count + 1;
}

int kv_make_plans(const kv_plan_request *request, const kvga_frame *frame,
                  kv_plan plans[KV_MAX_PLANS])
{
    kvga_rect screen = { 0, 0, request->screen_w, request->screen_h };
    kvga_rect picture = kvga_layout_place(&request->layout, frame, screen.w, screen.h);
    int count = 0;
    if (request->may_scale && !request->needs_border)
        count += add_plane_plans(request, frame, picture, picture, &plans[count]);
    /* These have the border in them, and suit planes that must cover the screen. */
    if (request->may_scale)
        count += add_plane_plans(request, frame, picture, screen, &plans[count]);
    plans[count] =
        (kv_plan){ screen.w, screen.h, request->layout, screen, .format = request->format };
    return count + 1;
}
