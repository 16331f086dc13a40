#include "console/launcher/presenter.h"

#include "app/host.h"
#include "app/pacer.h"

/* A loop that is behind runs some ticks unseen, so a change is shown for more than those. A still
 * picture is shown now and then, in case the screen has lost it unnoticed. */
enum { SETTLING_TICKS = KV_PACER_MAX_CATCH_UP + 1, REMINDER_TICKS = 120 };

screen_shape presenter_whole_screen(const kvga_app *app)
{
    return screen_shape_of(kv_app_display_status(app), &kv_app_config(app)->display.layout);
}

bool presenter_reshape(launcher_presenter *self, screen_shape shape, bool *is_new,
                       kvga_error *error)
{
    *is_new = shape.w != self->shape.w || shape.h != self->shape.h ||
              shape.is_coarse != self->shape.is_coarse;
    self->shape = shape;
    if (!*is_new)
        return true;
    canvas_finish(&self->canvas);
    return canvas_init(&self->canvas, shape.w, shape.h, error);
}

kvga_frame presenter_frame(const launcher_presenter *self)
{
    return (kvga_frame){ self->canvas.pixels, self->canvas.w, self->canvas.h,
                         .format = KVGA_PIXEL_XRGB8888, .aspect = self->shape.aspect };
}

/* A headless run never waits, and a capture or the timing overlay wants its frames. */
static bool may_rest(const kvga_app *app)
{
    const kv_run_settings *run = &kv_app_config(app)->run;
    return kv_app_display_status(app)->backend != KV_BACKEND_HEADLESS && !run->screenshot[0] &&
           !run->gif[0] && !run->show_timing;
}

bool presenter_show(launcher_presenter *self, kvga_app *app, bool has_changed)
{
    const kv_display_status *display = kv_app_display_status(app);
    has_changed |= display->focused != self->had_focus || display->wipes != self->wipes;
    self->had_focus = display->focused;
    self->wipes = display->wipes;

    self->revision += has_changed;
    self->still_ticks = has_changed ? 0 : self->still_ticks + 1;
    if (self->still_ticks == SETTLING_TICKS + REMINDER_TICKS)
        self->still_ticks = SETTLING_TICKS;
    if (self->still_ticks > SETTLING_TICKS && may_rest(app))
        return kv_app_rest(app, MENU_TICK_NS);
    kvga_frame frame = presenter_frame(self);
    frame.revision = self->revision;
    return kvga_app_present(app, &frame);
}

void presenter_finish(launcher_presenter *self)
{
    canvas_finish(&self->canvas);
}
