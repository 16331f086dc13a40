/* A screen on KMS. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>

#include "backends/console/kms/chain.h"
#include "backends/console/kms/commit.h"
#include "backends/console/kms/vblank.h"
#include "backends/console/screen.h"

/* What a plan depends on. */
typedef struct frame_shape {
    int w, h;
    kvga_fixed aspect;
    bool is_rgb565;
    bool bordered; /* Stays set, so that a border that flashes does not change the plan. */
} frame_shape;

typedef struct kms {
    kv_screen screen;
    const kv_screen_context *context;
    kv_label path;
    kv_output output;
    /* The first choice, which differs from the output if the driver has refused it. */
    uint32_t chosen_connector;
    drmModeModeInfo chosen_mode;
    bool mode_was_asked_for;
    bool mode_refused;   /* The last mode set failed, and would again. */
    int state_file;      /* Says whether the monitor is connected; -1 without sysfs. */
    drmModeCrtc *former; /* What was on show before. */

    kv_chain *chain;
    frame_shape shape;
    bool stale; /* The next frame makes a new chain and sets the mode. */
    bool in_flight, queued;
    bool flips_refused;
    kv_vblank_counter vblanks;
} kms;

static int buffer_count(const kms *self)
{
    /* Damage is measured against the buffer's last contents, which must be what is on show. */
    if (self->output.copies_damage)
        return 1;
    return self->context->settings.triple_buffer && self->output.has_vblank ? 3 : 2;
}

static void update_pending(const kms *self)
{
    self->context->status->flip_pending = buffer_count(self) > 2 ? self->queued : self->in_flight;
    self->context->status->flip_ahead = buffer_count(self) > 2 && self->in_flight;
}

static bool set_mode(kms *self, const kv_chain *chain, kvga_error *error)
{
    self->vblanks.counting = false;
    if (kv_commit_mode(&self->output, &chain->plan, kv_chain_newest_fb(chain)))
        return true;
    /* ENOSPC is a lack of bandwidth. */
    self->mode_refused = errno == EINVAL || errno == ERANGE || errno == ENOSPC;
    return kv_fail_errno(error, "%s cannot show %s on %s", self->path.text,
                         kv_mode_name(&self->output.mode).text, self->context->status->connector);
}

/* Setting the mode shows the frame too. It undoes DPMS, and serves where flips never work. */
static bool flip(kms *self, kvga_error *error)
{
    self->in_flight =
        kv_commit_flip(&self->output, kv_chain_newest_fb(self->chain), self->chain->damage, self);
    if (self->in_flight)
        return true;
    if (!self->flips_refused)
        kv_log(self->context->logger, KVGA_LOG_INFO, "%s refused a page flip: %s", self->path.text,
               strerror(errno));
    self->flips_refused = true;
    return set_mode(self, self->chain, error);
}

static bool show_drawn(kms *self, kvga_error *error)
{
    self->queued = self->in_flight;
    bool ok = self->queued || flip(self, error);
    update_pending(self);
    return ok;
}

static bool draw_and_flip(kms *self, const kvga_frame *frame, kvga_error *error)
{
    return kv_chain_draw(self->chain, frame, error) && show_drawn(self, error);
}

static bool plane_agrees(const kms *self, const kv_chain *chain, kvga_error *error)
{
    if (!chain->plan.on_plane || kv_commit_test(&self->output, &chain->plan, chain->buffers[0].fb))
        return true;
    return kv_fail_errno(error, "the test commit failed");
}

static bool adopt_plan(kms *self, const kv_plan *plan, const kvga_frame *frame, kvga_error *error)
{
    bool chain_suits = self->chain && !self->chain->plan.on_plane && !plan->on_plane;
    if (chain_suits && !self->stale)
        return draw_and_flip(self, frame, error);

    kv_chain *chain = kv_chain_create(&self->output, plan, buffer_count(self), error);
    self->mode_refused = false;
    if (!chain || !plane_agrees(self, chain, error) || !kv_chain_draw(chain, frame, error) ||
        !set_mode(self, chain, error)) {
        kv_chain_destroy(chain);
        return false;
    }
    kv_chain_destroy(self->chain);
    self->chain = chain;
    self->context->status->mode_sets += self->stale;
    self->stale = false;
    kv_log(self->context->logger, KVGA_LOG_INFO, "%s at %s, %s: %dx%d buffers, %s by the %s",
           self->context->status->connector, kv_mode_name(&self->output.mode).text,
           self->output.atomic ? "atomic" : "legacy", plan->w, plan->h,
           plan->upside_down ? "turned and scaled" : "scaled", plan->on_plane ? "plane" : "CPU");
    return true;
}

static bool replan(kms *self, const kvga_frame *frame, kvga_error *error)
{
    kv_plan_request request = kv_plan_request_make(&self->output, &self->context->settings);
    request.needs_border = self->shape.bordered;
    self->context->status->view =
        kv_view_of(&request.layout, frame, request.screen_w, request.screen_h);
    kv_plan plans[KV_MAX_PLANS];
    int count = kv_make_plans(&request, frame, plans);
    for (int i = 0; i < count - 1; i++) {
        kvga_error refusal;
        if (adopt_plan(self, &plans[i], frame, &refusal))
            return true;
        kv_log(self->context->logger, KVGA_LOG_INFO, "%s does not scale %dx%d to %dx%d: %s",
               self->output.name.text, plans[i].w, plans[i].h, plans[i].place.w, plans[i].place.h,
               refusal.message);
    }
    return adopt_plan(self, &plans[count - 1], frame, error);
}

/* From sysfs, because the ioctl takes a lock that the kernel holds while it reads an EDID. */
static int open_state_file(const kms *self)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/sys/class/drm/%s-%s/status", basename(self->path.text),
             self->output.name.text);
    return open(path, O_RDONLY | O_CLOEXEC);
}

static void release_output(kms *self)
{
    drmModeFreeCrtc(self->former);
    self->former = NULL;
    if (self->state_file >= 0)
        close(self->state_file);
    self->state_file = -1;
}

static bool take_output(kms *self, const kv_choice *choice, kvga_error *error)
{
    const kv_screen_context *context = self->context;
    release_output(self);
    if (!kv_output_init(&self->output, self->screen.fd, choice, context->settings.legacy_kms,
                        context->logger, error))
        return false;
    self->former = drmModeGetCrtc(self->screen.fd, self->output.crtc);
    self->state_file = open_state_file(self);
    self->vblanks =
        kv_vblank_counter_make(self->output.has_vblank ? kv_mode_refresh_mhz(&choice->mode) : 0);

    kv_display_status *status = context->status;
    status->backend = KV_BACKEND_KMS;
    status->refresh_mhz = self->vblanks.refresh_mhz;
    status->w = choice->mode.hdisplay;
    status->h = choice->mode.vdisplay;
    status->aspect = choice->screen_aspect;
    snprintf(status->connector, sizeof status->connector, "%s", self->output.name.text);
    return true;
}

/* Goes down the card's modes, and then its connectors, until the driver takes one. */
static bool try_other_modes(kms *self, const kvga_frame *frame)
{
    kv_display_settings settings = self->context->settings;
    settings.mode = (kv_mode_request){ 0 };
    kv_cards cards;
    kv_cards_scan_one(&cards, self->path.text, self->screen.fd);
    bool shown = false;
    while (!shown && self->mode_refused) {
        kv_strike_mode(&cards.cards[0], self->output.connector, &self->output.mode);
        kv_choice choice;
        if (!kv_choose(&cards, &settings, self->context->tick_rate_mhz, &choice, NULL) ||
            !take_output(self, &choice, NULL))
            break;
        shown = replan(self, frame, NULL);
    }
    kv_cards_finish(&cards);
    return shown;
}

/* A driver may refuse a mode that it lists. One that the user named is an error at the start. */
static bool show_first_frame(kms *self, const kvga_frame *frame, kvga_error *error)
{
    kvga_error refusal;
    if (replan(self, frame, &refusal))
        return true;
    if (!self->mode_refused)
        return kv_fail(error, refusal.code, "%s", refusal.message);

    const char *hint = kv_output_refusal_hint(&self->output);
    if (self->mode_was_asked_for && !self->context->lenient)
        return kv_fail(error, refusal.code, "%s%s", refusal.message, hint);
    if (!try_other_modes(self, frame))
        return kv_fail(error, refusal.code, "%s; every other mode is refused too%s",
                       refusal.message, hint);
    kv_log(self->context->logger, KVGA_LOG_WARNING, "%s%s%s; using %s on %s",
           self->mode_was_asked_for ? KV_MISTAKE_PREFIX : "", refusal.message, hint,
           kv_mode_name(&self->output.mode).text, self->output.name.text);
    return true;
}

static bool kms_present(kv_screen *screen, const kvga_frame *frame, kvga_error *error)
{
    kms *self = (kms *)screen;
    frame_shape old = self->shape;
    self->shape =
        (frame_shape){ frame->w, frame->h, frame->aspect, frame->format == KVGA_PIXEL_RGB565,
                       old.bordered || frame->border };
    if (!self->chain)
        return show_first_frame(self, frame, error);
    if (self->stale || old.w != frame->w || old.h != frame->h || old.aspect != frame->aspect ||
        old.is_rgb565 != self->shape.is_rgb565 || old.bordered != self->shape.bordered)
        return replan(self, frame, error);
    return draw_and_flip(self, frame, error);
}

static void on_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds, void *user)
{
    (void)fd;
    kms *self = user;
    self->in_flight = false;
    kv_vblank_count(&self->vblanks, sequence, seconds * INT64_C(1000000) + microseconds,
                    self->context->status);
}

static bool kms_dispatch(kv_screen *screen, kvga_error *error)
{
    kms *self = (kms *)screen;
    drmEventContext events = { .version = 2, .page_flip_handler = on_flip };
    if (drmHandleEvent(screen->fd, &events) != 0 && errno != EAGAIN)
        return kv_fail_errno(error, "%s", self->path.text);
    update_pending(self);
    return !self->queued || show_drawn(self, error);
}

static bool still_connected(const kms *self)
{
    char state[16] = "";
    return self->state_file < 0 || (pread(self->state_file, state, sizeof state - 1, 0) > 0 &&
                                    strcmp(state, "disconnected\n") != 0);
}

static bool still_chosen(const kms *self)
{
    kv_cards cards;
    kv_choice choice;
    kv_cards_scan(&cards, self->path.text, self->screen.fd);
    bool same =
        kv_choose(&cards, &self->context->settings, self->context->tick_rate_mhz, &choice, NULL) &&
        strcmp(choice.card->path.text, self->path.text) == 0 &&
        choice.connector->connector_id == self->chosen_connector &&
        kv_same_timings(&choice.mode, &self->chosen_mode);
    kv_cards_finish(&cards);
    return same;
}

/* The card stays open if nothing has changed: some TVs answer each mode set with a hot-plug. */
static bool kms_check(kv_screen *screen, bool changed, kvga_error *error)
{
    kms *self = (kms *)screen;
    self->stale |= changed;
    if (changed ? still_chosen(self) : still_connected(self))
        return true;
    return kv_fail(error, KVGA_ERROR_NOT_FOUND, "the monitors have changed since %s was chosen",
                   self->context->status->connector);
}

static void kms_restyle(kv_screen *screen)
{
    ((kms *)screen)->stale = true;
}

int kv_kms_hold(const char *card)
{
    int fd = kv_open_video_node(card, NULL);
    if (fd >= 0 && drmIsMaster(fd))
        drmDropMaster(fd);
    return fd;
}

/* The card stays open, as with kv_kms_hold. */
static bool kms_lend(kv_screen *screen, bool lent, kvga_error *error)
{
    kms *self = (kms *)screen;
    self->queued = false;
    update_pending(self);
    kv_chain_rest(self->chain);
    if ((lent ? drmDropMaster(screen->fd) : drmSetMaster(screen->fd)) != 0)
        return kv_fail_errno(error, "cannot hand over %s", self->path.text);
    return true;
}

static void restore_former(kms *self)
{
    drmModeCrtc *crtc = self->former;
    if (crtc && crtc->buffer_id && crtc->mode_valid &&
        drmModeSetCrtc(self->screen.fd, crtc->crtc_id, crtc->buffer_id, crtc->x, crtc->y,
                       &self->output.connector, 1, &crtc->mode) != 0)
        kv_log(self->context->logger, KVGA_LOG_INFO, "%s refused its former picture: %s",
               self->output.name.text, strerror(errno));
    kv_options_restore(&self->output);
}

static void kms_close(kv_screen *screen)
{
    kms *self = (kms *)screen;
    if (self->context->settings.shared_vt)
        kv_chain_leave_on_show(self->chain);
    else if (self->chain)
        restore_former(self);
    kv_chain_destroy(self->chain);
    release_output(self);
    if (screen->fd >= 0)
        close(screen->fd);
    free(self);
}

static bool take_choice(kms *self, const kv_choice *choice, kvga_error *error)
{
    const kv_screen_context *context = self->context;
    if (choice->mode_problem.code && !context->lenient)
        return kv_fail(error, choice->mode_problem.code, "%s", choice->mode_problem.message);
    if (choice->mode_problem.code)
        kv_log_mistake(context->logger, choice->mode_problem.message);

    self->path = choice->card->path;
    self->screen.fd = fcntl(choice->card->fd, F_DUPFD_CLOEXEC, 0);
    if (self->screen.fd < 0)
        return kv_fail_errno(error, "%s", self->path.text);
    self->chosen_connector = choice->connector->connector_id;
    self->chosen_mode = choice->mode;
    self->mode_was_asked_for = choice->mode_was_asked_for;
    return take_output(self, choice, error);
}

kv_screen *kv_kms_open(kv_screen_context *context, kvga_error *error)
{
    static const kv_screen_ops ops = {
        .present = kms_present,
        .dispatch = kms_dispatch,
        .check = kms_check,
        .restyle = kms_restyle,
        .lend = kms_lend,
        .close = kms_close,
    };
    kms *self = kv_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    *self = (kms){ .screen = { &ops, -1 }, .context = context, .state_file = -1, .stale = true };

    kv_cards cards;
    kv_choice choice;
    kv_cards_scan(&cards, "", -1);
    bool ok = kv_choose(&cards, &context->settings, context->tick_rate_mhz, &choice, error) &&
              take_choice(self, &choice, error);
    context->monitor_absent = choice.monitor_absent;
    if (ok)
        snprintf(context->card, sizeof context->card, "%s", self->path.text);
    kv_cards_finish(&cards);
    if (!ok) {
        kms_close(&self->screen);
        return NULL;
    }
    return &self->screen;
}
