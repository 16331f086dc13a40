#include <err.h>
#include <libevdev/libevdev-uinput.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>

#include "os/clock.h"
#include "tests/display/scene/scene.h"
#include "tests/support/random.h"

enum { LONGEST_DELAY_US = 40000 };

typedef struct press {
    struct libevdev_uinput *pad;
    int card;
    uint32_t crtc;
    int delay_us;
    uint64_t vblank;
    int64_t time_ns;
} press;

static struct libevdev_uinput *plug_pad(void)
{
    struct libevdev *model = libevdev_new();
    libevdev_set_name(model, "Test pad");
    const unsigned buttons[] = { BTN_SOUTH,     BTN_EAST,      BTN_DPAD_UP,
                                 BTN_DPAD_DOWN, BTN_DPAD_LEFT, BTN_DPAD_RIGHT };
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        libevdev_enable_event_code(model, EV_KEY, buttons[i], NULL);
    struct libevdev_uinput *pad;
    if (libevdev_uinput_create_from_device(model, LIBEVDEV_UINPUT_OPEN_MANAGED, &pad) != 0)
        errx(1, "no uinput");
    libevdev_free(model);
    return pad;
}

void scene_replug_pad(void)
{
    static struct libevdev_uinput *pad;
    libevdev_uinput_destroy(pad);
    pad = plug_pad();
}

static void tap(const press *button)
{
    for (int value = 1; value >= 0; value--) {
        libevdev_uinput_write_event(button->pad, EV_KEY, BTN_SOUTH, value);
        libevdev_uinput_write_event(button->pad, EV_SYN, SYN_REPORT, 0);
    }
}

typedef struct vblank {
    uint64_t sequence, time_ns;
} vblank;

static vblank last_vblank(const press *button)
{
    vblank last = { 0 };
    if (drmCrtcGetSequence(button->card, button->crtc, &last.sequence, &last.time_ns) != 0)
        err(1, "no vblank count");
    return last;
}

static void *tap_later(void *argument)
{
    press *button = argument;
    usleep((useconds_t)button->delay_us);
    button->vblank = last_vblank(button).sequence;
    button->time_ns = kv_now_ns();
    tap(button);
    return NULL;
}

typedef struct busy_game {
    kvga_app *app;
    const kvga_frame *frame;
    int64_t work_ns;
} busy_game;

static bool tick(const busy_game *game)
{
    int64_t end_ns = kv_now_ns() + game->work_ns;
    while (kv_now_ns() < end_ns)
        continue;
    return kvga_app_present(game->app, game->frame);
}

static bool answered(const busy_game *game)
{
    return !tick(game) || kvga_app_pad(game->app, 0).pressed;
}

void scene_print_latencies(kvga_app *app, const kvga_frame *frame, int presses, int work_us)
{
    const busy_game game = { app, frame, (int64_t)work_us * KV_NS_PER_US };
    press button = { .pad = plug_pad(), .card = scene_card() };
    button.crtc = scene_crtc(button.card);
    do
        tap(&button);
    while (!answered(&game));

    uint64_t seed = 1;
    for (int i = 0; i < presses; i++) {
        while (kvga_app_pad(app, 0).held && tick(&game))
            continue;
        button.delay_us = random_between(&seed, 0, LONGEST_DELAY_US);
        pthread_t finger;
        pthread_create(&finger, NULL, tap_later, &button);
        while (!answered(&game))
            continue;
        tick(&game);
        vblank shown = last_vblank(&button);
        pthread_join(finger, NULL);
        printf("latency %d %d\n", (int)(shown.sequence - button.vblank),
               (int)(((int64_t)shown.time_ns - button.time_ns) / KV_NS_PER_US));
    }
    libevdev_uinput_destroy(button.pad);
}
