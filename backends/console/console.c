/* The display of a machine's own console: a VT, and on it a screen that may come and go. */
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "backends/backend.h"
#include "backends/console/screen.h"
#include "backends/console/vt.h"
#include "os/uevent.h"

/* In the order that they are served: a flip that has completed must not be timed out. */
enum { SOURCE_SCREEN, SOURCE_VT, SOURCE_UEVENTS, SOURCE_TIMER, SOURCE_COUNT };

enum { SECONDS_TO_FORGET_TROUBLE = 30 };

typedef struct console {
    kv_display display;
    kv_screen_context context;
    kv_display_settings wishes; /* The context has these too, but while a screen stands in. */
    bool skips_mistakes, standing_in;
    kv_vt *vt;
    kv_screen *screen; /* NULL while there is none to be had, or the VT is not in front. */
    int uevents, timer;
    int held_card; /* Stands in for a lent screen that a VT switch has closed; or -1. */
    bool lent;
    bool flip_is_old;   /* The pending flip was pending at the last tick of the timer too. */
    kvga_error trouble; /* The last fault logged, so that one that recurs is not logged again. */
    int calm_seconds;
} console;

static bool watch(const console *self, int fd, uint32_t source)
{
    struct epoll_event event = { .events = EPOLLIN, .data.u32 = source };
    return epoll_ctl(self->display.fd, EPOLL_CTL_ADD, fd, &event) == 0;
}

static void close_screen(console *self)
{
    if (!self->screen)
        return;
    epoll_ctl(self->display.fd, EPOLL_CTL_DEL, self->screen->fd, NULL);
    self->screen->ops->close(self->screen);
    self->screen = NULL;
    self->display.status.flip_pending = self->display.status.flip_ahead = false;
    self->display.status.refresh_mhz = 0;
    self->display.status.connector[0] = '\0';
}

static void release_card(console *self)
{
    if (self->held_card >= 0)
        close(self->held_card);
    self->held_card = -1;
}

/* Else the console would show when the borrower ends. Whoever opens a card first is its master, so
 * this waits for the timer, by when the borrower has it. */
static void hold_lent_card(console *self)
{
    if (self->lent && !self->screen && self->held_card < 0 && kv_vt_in_front(self->vt))
        self->held_card = kv_kms_hold(self->context.card);
}

static void report(console *self, const kvga_error *fault)
{
    if (strcmp(fault->message, self->trouble.message) != 0)
        kv_log(self->context.logger, KVGA_LOG_WARNING, "waiting for a display: %s", fault->message);
    self->trouble = *fault;
    self->calm_seconds = 0;
}

static void lose_screen(console *self, const kvga_error *fault)
{
    report(self, fault);
    close_screen(self);
}

/* Where KMS is there but cannot be had, fbdev is only its emulation and would do no better. */
static kv_screen *open_either(kv_screen_context *context, kvga_error *error)
{
    kvga_error kms_error;
    kv_screen *screen = kv_kms_open(context, &kms_error);
    if (screen)
        return screen;
    if (context->monitor_absent || kms_error.code != KVGA_ERROR_NOT_FOUND) {
        *error = kms_error;
        return NULL;
    }
    screen = kv_fbdev_open(context, error);
    if (!screen)
        kv_error_prefix(error, "kms: %s; fbdev", kms_error.message);
    return screen;
}

static kv_screen_opener *opener_for(const kv_display_settings *settings)
{
    if (settings->backend == KV_BACKEND_KMS)
        return kv_kms_open;
    return settings->backend == KV_BACKEND_FBDEV || settings->fbdev[0] ? kv_fbdev_open
                                                                       : open_either;
}

static bool try_screen(console *self, kvga_error *error)
{
    self->context.monitor_absent = false;
    self->screen = opener_for(&self->context.settings)(&self->context, error);
    if (!self->screen)
        return false;
    if (!watch(self, self->screen->fd, SOURCE_SCREEN)) {
        kv_error_set_errno(error, "cannot watch the display");
        close_screen(self);
        return false;
    }
    self->display.status.wipes++;
    return true;
}

/* A monitor that is switched off is no mistake, and is waited for. */
static bool may_stand_in(const console *self, const kvga_error *fault)
{
    const kv_display_settings *wishes = &self->wishes;
    bool named = wishes->backend != KV_BACKEND_AUTO || wishes->connector[0] || wishes->fbdev[0];
    return self->skips_mistakes && named && !self->context.monitor_absent &&
           fault->code != KVGA_ERROR_BUSY;
}

static bool open_screen(console *self, kvga_error *error)
{
    kv_display_settings *settings = &self->context.settings;
    *settings = self->wishes;
    self->standing_in = false;
    if (try_screen(self, error))
        return true;
    if (!may_stand_in(self, error))
        return false;
    settings->backend = KV_BACKEND_AUTO;
    settings->connector[0] = settings->fbdev[0] = '\0';
    kvga_error fault;
    self->standing_in = try_screen(self, &fault);
    if (self->standing_in)
        kv_log_mistake(self->context.logger, error->message);
    return self->standing_in;
}

/* It may have been only late, as a USB display is. */
static bool wish_has_come(const console *self)
{
    kv_display_status status = { 0 };
    kv_screen_context trial = { .settings = self->wishes, .status = &status, .lenient = true };
    kvga_error fault;
    kv_screen *screen = opener_for(&self->wishes)(&trial, &fault);
    if (screen)
        screen->ops->close(screen);
    return screen;
}

/* While another program has the display, the console and the keyboard are its too. */
static void update_focus(console *self)
{
    bool contested = !self->screen && !self->lent && self->trouble.code == KVGA_ERROR_BUSY;
    self->display.status.focused = kv_vt_in_front(self->vt) && !contested;
    if (self->display.status.focused && !self->context.settings.shared_vt)
        kv_vt_take(self->vt);
}

/* Checks the screen, or looks for one. */
static void review(console *self, bool changed)
{
    if (self->lent || !kv_vt_in_front(self->vt))
        return;
    kvga_error fault;
    if (self->screen && !self->screen->ops->check(self->screen, changed, &fault))
        lose_screen(self, &fault);
    if (!self->screen && !open_screen(self, &fault))
        report(self, &fault);
}

/* Afresh each time, so that two ticks are a second apart even if the game stalls. */
static bool start_timer(const console *self)
{
    return timerfd_settime(self->timer, 0, &(struct itimerspec){ .it_value.tv_sec = 1 }, NULL) == 0;
}

static void follow_vt(console *self)
{
    kv_vt_dispatch(self->vt);
    if (!kv_vt_in_front(self->vt)) {
        close_screen(self);
        release_card(self);
    }
    kv_vt_allow_switch(self->vt);
    review(self, false);
    start_timer(self);
}

static void follow_hot_plug(console *self)
{
    /* fbdev was only the second choice, and a card may have come. */
    if (self->display.status.backend == KV_BACKEND_FBDEV && !self->lent &&
        opener_for(&self->context.settings) == open_either)
        close_screen(self);
    if (self->standing_in && !self->lent && wish_has_come(self))
        close_screen(self);
    review(self, true);
}

static void follow_timer(console *self)
{
    if (self->display.status.flip_pending && self->flip_is_old)
        lose_screen(self, &(kvga_error){ KVGA_ERROR_IO, "a page flip did not complete" });
    self->flip_is_old = true;
    review(self, false);
    hold_lent_card(self);
    if (self->screen && self->trouble.code && ++self->calm_seconds > SECONDS_TO_FORGET_TROUBLE)
        self->trouble = (kvga_error){ 0 };
    start_timer(self);
}

/* Drains the socket. True if a card, a monitor or a frame buffer may have come or gone. */
static bool displays_changed(int uevents)
{
    bool changed = false;
    kv_uevent event;
    while (kv_uevent_receive(uevents, &event))
        changed |= event.size == 0 || kv_uevent_has(&event, "SUBSYSTEM", "drm") ||
                   kv_uevent_has(&event, "SUBSYSTEM", "graphics");
    return changed;
}

static bool console_dispatch(kv_display *display, kvga_error *error)
{
    (void)error;
    console *self = (console *)display;
    struct epoll_event events[SOURCE_COUNT];
    bool ready[SOURCE_COUNT] = { false };
    for (int left = epoll_wait(display->fd, events, SOURCE_COUNT, 0); left > 0; left--)
        ready[events[left - 1].data.u32] = true;

    kvga_error fault;
    if (ready[SOURCE_SCREEN] && !self->screen->ops->dispatch(self->screen, &fault))
        lose_screen(self, &fault);
    if (ready[SOURCE_VT])
        follow_vt(self);
    if (ready[SOURCE_UEVENTS] && displays_changed(self->uevents))
        follow_hot_plug(self);
    if (ready[SOURCE_TIMER] && !ready[SOURCE_VT]) /* Which has started it afresh. */
        follow_timer(self);
    update_focus(self);
    return true;
}

/* Only the first frame's failure is fatal: the user is there to read why. */
static bool console_present(kv_display *display, const kvga_frame *frame, kvga_error *error)
{
    console *self = (console *)display;
    if (!self->screen || self->lent)
        return true;
    kvga_error fault;
    if (!self->screen->ops->present(self->screen, frame, &fault)) {
        if (!self->context.lenient)
            return kv_fail(error, fault.code, "%s", fault.message);
        lose_screen(self, &fault);
        return true;
    }
    self->context.lenient = true;
    self->flip_is_old = false;
    return true;
}

static void console_set_layout(kv_display *display, const kvga_layout *layout)
{
    console *self = (console *)display;
    self->wishes.layout = self->context.settings.layout = *layout;
    if (self->screen)
        self->screen->ops->restyle(self->screen);
}

static void console_lend(kv_display *display, bool lent)
{
    console *self = (console *)display;
    self->lent = lent;
    kvga_error fault;
    if (self->screen && !self->screen->ops->lend(self->screen, lent, &fault))
        lose_screen(self, &fault);
    review(self, true);
    release_card(self);
}

static kv_vt *console_vt(kv_display *display)
{
    return ((console *)display)->vt;
}

static void console_close(kv_display *display)
{
    console *self = (console *)display;
    close_screen(self);
    kv_vt_close(self->vt);
    const int fds[] = { self->held_card, self->uevents, self->timer, display->fd };
    for (size_t i = 0; i < KV_COUNT(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    free(self);
}

static bool open_sources(console *self, kvga_error *error)
{
    self->display.fd = epoll_create1(EPOLL_CLOEXEC);
    self->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    self->uevents = kv_uevent_open();
    self->vt = kv_vt_open(self->context.logger, error);
    if (!self->vt)
        return false;
    /* Without uevents, the timer still finds what has come and gone. */
    watch(self, self->uevents, SOURCE_UEVENTS);
    if (!start_timer(self) || !watch(self, self->timer, SOURCE_TIMER) ||
        !watch(self, kv_vt_fd(self->vt), SOURCE_VT))
        return kv_fail_errno(error, "cannot watch the display");
    return true;
}

static bool open_first_screen(console *self, kvga_error *error)
{
    const kv_display_settings *settings = &self->context.settings;
    if (!settings->shared_vt)
        kv_vt_bring_to_front(self->vt);
    kvga_error fault;
    if (kv_vt_in_front(self->vt) && !open_screen(self, &fault)) {
        if (!self->context.monitor_absent && !settings->wait_for_display)
            return kv_fail(error, fault.code, "%s", fault.message);
        report(self, &fault);
    }
    self->context.lenient = settings->wait_for_display || !self->screen;
    update_focus(self);
    return true;
}

kv_display *kv_console_open(const kv_display_desc *desc, kvga_error *error)
{
    static const kv_display_ops ops = {
        .dispatch = console_dispatch,
        .present = console_present,
        .set_layout = console_set_layout,
        .lend = console_lend,
        .vt = console_vt,
        .close = console_close,
    };
    console *self = kv_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->display.ops = &ops;
    self->held_card = -1;
    self->wishes = *desc->settings;
    self->skips_mistakes = desc->skips_mistakes;
    self->display.status.backend =
        opener_for(desc->settings) == kv_fbdev_open ? KV_BACKEND_FBDEV : KV_BACKEND_KMS;
    self->context = (kv_screen_context){
        .settings = *desc->settings,
        .tick_rate_mhz = desc->tick_rate_mhz,
        .logger = desc->logger,
        .status = &self->display.status,
        .lenient = desc->settings->wait_for_display,
    };
    if (!open_sources(self, error) || !open_first_screen(self, error)) {
        console_close(&self->display);
        return NULL;
    }
    return &self->display;
}
