/* Linked into a program with --wrap, this presents its headless frames as a Raspberry Pi would by
 * default on a 1080p screen, but into ordinary memory. It marks the parts of each frame for
 * count_blocks.c, and at the end says how many frames it counted and what they wrote. */
#include "tests/peers/arm/plane.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "backends/console/kms/plan.h"

bool present_on_plane(kv_display *display, const kvga_frame *frame,
                      kvga_error *error) __asm__("__wrap_kv_display_present");

enum {
    SCREEN_W = 1920,
    SCREEN_H = 1080,
    BUFFERS = 2,
    FIRST_DRAWN = 290, /* By then, a game is under way. */
    FIRST_COUNTED = 300,
    COUNTED_FRAMES = 600,
    WEIGHING_INTERVAL = 7, /* Looking through a buffer takes longer than a frame does. */
};

static const uint32_t unwritten = 0xa5c3965a;

static struct {
    uint32_t *words;
    kvga_scaler *scaler;
} buffers[BUFFERS];
static size_t word_count;
static int frames, frames_weighed;
static size_t bytes_weighed;

void charge_to(account payer)
{
    if (frames > FIRST_COUNTED)
        close(MARK_ACCOUNT + (int)payer);
}

static bool make_buffers(const kvga_frame *frame, kvga_error *error)
{
    kv_plan_request request = { SCREEN_W, SCREEN_H, .may_scale = true, .has_rgb565 = true };
    kv_plan plans[KV_MAX_PLANS];
    kv_make_plans(&request, frame, plans);
    int pixel_bytes = plans->format == KVGA_BUFFER_RGB565 ? 2 : 4;
    word_count = ((size_t)plans->w * plans->h * pixel_bytes + 3) / sizeof(uint32_t);
    for (int i = 0; i < BUFFERS; i++) {
        buffers[i].words = kv_allocate(word_count, sizeof(uint32_t), error);
        if (!buffers[i].words)
            return false;
        kvga_buffer target = { buffers[i].words, plans->w, plans->h, 0, plans->format };
        buffers[i].scaler = kvga_scaler_create(&target, &plans->layout, error);
        if (!buffers[i].scaler)
            return false;
    }
    return true;
}

/* A scaler never reads its buffer, so it cannot tell that this was filled. */
static bool draw(const kvga_frame *frame, bool weighed, kvga_error *error)
{
    uint32_t *words = buffers[frames % BUFFERS].words;
    for (size_t i = 0; weighed && i < word_count; i++)
        words[i] = unwritten;
    charge_to(PRESENTING);
    kvga_rect damage;
    bool ok = kvga_scaler_draw(buffers[frames % BUFFERS].scaler, frame, &damage, error);
    charge_to(UNCOUNTED);
    for (size_t i = 0; weighed && i < word_count; i++)
        bytes_weighed += words[i] == unwritten ? 0 : sizeof *words;
    frames_weighed += weighed;
    return ok;
}

bool present_on_plane(kv_display *display, const kvga_frame *frame, kvga_error *error)
{
    (void)display;
    charge_to(UNCOUNTED);
    if (frames == FIRST_DRAWN && !make_buffers(frame, error))
        return false;
    bool weighed = frames > FIRST_COUNTED && frames % WEIGHING_INTERVAL == 0;
    if (frames >= FIRST_DRAWN && !draw(frame, weighed, error))
        return false;
    if (frames++ == FIRST_COUNTED + COUNTED_FRAMES) {
        fprintf(stderr, "frames %d %zu\n", COUNTED_FRAMES, bytes_weighed / frames_weighed);
        exit(EXIT_SUCCESS);
    }
    charge_to(PROGRAM);
    return true;
}
