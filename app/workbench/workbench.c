#include "app/workbench/workbench.h"

#include <kmsvga/asset.h>

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/input-event-codes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/capture/gif_recorder.h"
#include "app/overlay.h"
#include "app/workbench/views.h"
#include "app/workbench/watch.h"
#include "os/clock.h"

enum { NOTICE_MS = 3000, NAME_SIZE = NAME_MAX + 1, MAX_NUMBER = 9999 };
enum { RELEASED, PRESSED, REPEATED };

typedef enum view_kind { VIEW_GAME, VIEW_PALETTE, VIEW_MEMORY, VIEWS } view_kind;

struct kv_workbench {
    kvga_vga *vga;
    const kvga_logger *logger;
    uint64_t tick;
    int tick_rate_mhz;

    bool is_paused;
    int steps;
    view_kind view;
    kvga_point pointer; /* In a view. */
    bool wants_screenshot, wants_clip;
    kv_gif_recorder *clip;
    char clip_name[NAME_SIZE];
    kv_watch watch;

    char notice[sizeof(kvga_error)];
    int64_t notice_end_ms;
    kv_view_pixels view_pixels;
    kv_frame_copy lettered;
};

static int64_t now_ms(void)
{
    return kv_now_ns() / KV_NS_PER_MS;
}

static void notify(kv_workbench *self, const char *lead, const char *text)
{
    snprintf(self->notice, sizeof self->notice, "%s%s", lead, text);
    self->notice_end_ms = now_ms() + NOTICE_MS;
    kv_log(self->logger, KVGA_LOG_INFO, "%s", self->notice);
}

static void complain(kv_workbench *self, const kvga_error *error)
{
    kv_log(self->logger, KVGA_LOG_WARNING, "%s", error->message);
    notify(self, "", error->message);
}

kv_workbench *kv_workbench_create(kvga_vga *vga, const kvga_logger *logger, kvga_error *error)
{
    kv_workbench *self = kv_allocate(1, sizeof *self, error);
    if (!self)
        return NULL;
    self->vga = vga;
    self->logger = logger;
    notify(self, "", "F8 view, F9 pause, F10 step\nF11 clip, F12 screenshot");
    return self;
}

/* Makes an empty file such as gems-001.png, so that not even another run can take the name. */
static bool claim_name(char name[NAME_SIZE], const char *ending, kvga_error *error)
{
    int fd = -1;
    errno = EEXIST;
    for (int number = 1; fd < 0 && errno == EEXIST && number <= MAX_NUMBER; number++) {
        snprintf(name, NAME_SIZE, "%.200s-%03d.%s", program_invocation_short_name, number, ending);
        fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    }
    if (fd < 0)
        return kv_fail_errno(error, "cannot write %s", name);
    close(fd);
    return true;
}

static void conclude(kv_workbench *self, const char *name, bool saved, const kvga_error *error)
{
    if (saved) {
        notify(self, "Saved ", name);
    } else {
        unlink(name);
        complain(self, error);
    }
}

static void take_screenshot(kv_workbench *self, const kvga_frame *frame)
{
    char name[NAME_SIZE];
    kvga_error error;
    if (claim_name(name, "png", &error))
        conclude(self, name, kvga_frame_save(frame, name, &error), &error);
    else
        complain(self, &error);
}

static void end_clip(kv_workbench *self)
{
    kvga_error error;
    conclude(self, self->clip_name, kv_gif_recorder_finish(self->clip, &error), &error);
    self->clip = NULL;
    self->wants_clip = false;
}

static void add_to_clip(kv_workbench *self, const kvga_frame *frame)
{
    kvga_error error;
    kv_gif_recorder_set_tick_rate(self->clip, self->tick_rate_mhz);
    if (kv_gif_recorder_add(self->clip, frame, &error))
        return;
    end_clip(self);
    complain(self, &error);
}

static void start_clip(kv_workbench *self, const kvga_frame *frame)
{
    kvga_error error;
    self->wants_clip = false;
    if (!claim_name(self->clip_name, "gif", &error)) {
        complain(self, &error);
        return;
    }
    self->clip = kv_gif_recorder_create(self->clip_name, self->tick_rate_mhz, &error);
    if (!self->clip) {
        conclude(self, self->clip_name, false, &error);
        return;
    }
    self->wants_clip = true;
    notify(self, "Recording ", self->clip_name);
    add_to_clip(self, frame);
}

void kv_workbench_destroy(kv_workbench *self)
{
    if (!self)
        return;
    if (self->clip)
        end_clip(self);
    kv_watch_finish(&self->watch);
    free(self->view_pixels.items);
    free(self->lettered.items);
    free(self);
}

static void obey(kv_workbench *self, uint16_t key)
{
    self->notice_end_ms = 0;
    switch (key) {
    case KEY_F8:
        self->view = (self->view + 1) % VIEWS;
        break;
    case KEY_F9:
        self->is_paused = !self->is_paused;
        self->steps = 0;
        break;
    case KEY_F10:
        self->steps += self->is_paused;
        self->is_paused = true;
        break;
    case KEY_F11:
        self->wants_clip = !self->wants_clip;
        break;
    default:
        self->wants_screenshot = true;
        break;
    }
}

static bool takes_key(kv_workbench *self, uint16_t key, int32_t action)
{
    bool is_ours = (key >= KEY_F8 && key <= KEY_F10) || key == KEY_F11 || key == KEY_F12;
    if (is_ours && (action == PRESSED || (action == REPEATED && key == KEY_F10)))
        obey(self, key);
    /* Only a tick can act on Esc. */
    if (key == KEY_ESC && action == PRESSED)
        self->steps += self->is_paused;
    /* Repeats would pile up for the game. */
    return is_ours || (self->is_paused && action == REPEATED);
}

bool kv_workbench_takes(kv_workbench *self, uint16_t type, uint16_t code, int32_t value)
{
    if (type == EV_KEY)
        return takes_key(self, code, value);
    if (type != EV_ABS || self->view == VIEW_GAME)
        return false;
    if (code == ABS_X)
        self->pointer.x = value;
    else
        self->pointer.y = value;
    return true;
}

void kv_workbench_end_tick(kv_workbench *self, const kvga_frame *frame, uint64_t tick,
                           int tick_rate_mhz)
{
    self->tick = tick;
    self->tick_rate_mhz = tick_rate_mhz;
    if (self->clip && self->wants_clip)
        add_to_clip(self, frame);
}

static kvga_frame draw_view(kv_workbench *self, const kvga_frame *frame)
{
    const kvga_palette *palette = frame->palette ? frame->palette : kvga_vga_palette(self->vga);
    kvga_frame view = { 0 };
    if (self->view == VIEW_PALETTE)
        view = kv_view_palette(&self->view_pixels, palette, self->pointer);
    else if (self->view == VIEW_MEMORY)
        view = kv_view_memory(&self->view_pixels, self->vga, palette, self->pointer);
    return view.pixels ? view : *frame;
}

static void add_lettering(kv_workbench *self, kvga_frame *frame)
{
    char paused[48] = "", text[sizeof paused + sizeof self->notice];
    if (self->is_paused && self->view == VIEW_GAME)
        snprintf(paused, sizeof paused, "Paused after tick %" PRIu64 "\n", self->tick);
    const char *notice = self->clip ? "Recording" : "";
    if (now_ms() < self->notice_end_ms)
        notice = self->notice;
    if (!paused[0] && !notice[0])
        return;
    snprintf(text, sizeof text, "%s%s", paused, notice);
    kv_overlay target = kv_overlay_copy(&self->lettered, frame);
    target.text_at_top = self->view != VIEW_GAME;
    kv_overlay_text(&target, text);
}

kvga_frame kv_workbench_show(kv_workbench *self, const kvga_frame *frame)
{
    if (self->wants_clip && !self->clip)
        start_clip(self, frame);
    else if (!self->wants_clip && self->clip)
        end_clip(self);
    kvga_frame shown = draw_view(self, frame);
    if (self->wants_screenshot)
        take_screenshot(self, &shown);
    self->wants_screenshot = false;
    add_lettering(self, &shown);
    return shown;
}

bool kv_workbench_holds(kv_workbench *self)
{
    if (self->steps == 0)
        return self->is_paused;
    self->steps--;
    return false;
}

bool kv_workbench_file_changed(kv_workbench *self, const char *path)
{
    bool changed = kv_watch_changed(&self->watch, path, now_ms(), self->logger);
    if (changed)
        notify(self, "Changed: ", path);
    return changed;
}
