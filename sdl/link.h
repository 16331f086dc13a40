/* What `kmsvga run` shares with the layer in the program that it runs.
 *
 * The layer connects to the host's socket, and is sent the descriptor of one sdl_link. After that
 * the socket carries only nudges, which wake the other end, and tells when that end has gone. */
#pragma once

#include <kmsvga/frame.h>
#include <kmsvga/input.h>

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <sys/socket.h>

#include "input/names.h"
#include "os/clock.h"
#include "runtime/scanout/pixels.h"

#define LINK_LAYER_VARIABLE "SDL_DYNAMIC_API"
#define LINK_SOCKET_VARIABLE "KMSVGA_RUN_SOCKET" /* A name in the abstract namespace. */

enum {
    LINK_TICKS_A_SECOND = 60,
    LINK_TICK_NS = (KV_NS_PER_SECOND + LINK_TICKS_A_SECOND - 1) / LINK_TICKS_A_SECOND,
    LINK_PROMPT_MS = 10,    /* A frame that comes this soon in a tick is shown at its end. */
    LINK_PARTING_MS = 1500, /* For a program to heed SDL_QUIT in. The layer then calls exit. */
    LINK_EVENTS = 1024,
    LINK_SOUND_FRAMES = 1 << 15,
    LINK_CURSOR_SIZE = 128,
    LINK_CHANNELS = 3, /* Red, green and blue. */
    LINK_LEVELS = 256,
};

typedef struct link_picture {
    int w, h; /* 0 until there is one. Its rows are packed. */
    kvga_pixel_format format;
    kvga_fixed aspect;
    kvga_palette palette;
    int top, bottom; /* The rows that the host has yet to copy. */
} link_picture;

typedef struct link_gamma {
    bool bends; /* False if the ramps change nothing. */
    uint8_t ramps[LINK_CHANNELS][LINK_LEVELS];
} link_gamma;

typedef struct link_cursor {
    int w, h; /* 0 for the arrow. */
    kvga_point hot_spot;
    uint32_t argb[LINK_CURSOR_SIZE][LINK_CURSOR_SIZE];
} link_cursor;

typedef enum link_event_kind {
    LINK_KEY,
    LINK_MOTION,
    LINK_BUTTON,
    LINK_WHEEL,
    LINK_PAD,
} link_event_kind;

typedef struct link_event {
    link_event_kind kind;
    bool down, repeats;
    int code; /* SDL's scancode or mouse button, the wheel's notches, or the player. */
    uint32_t character;
    kvga_point pointer; /* In a picture of this size, or in the window if that is 0. */
    int w, h;
    kvga_point counts;
    kvga_pad pad;
} link_event;

typedef struct link_rumble {
    bool pending;
    uint16_t heavy, light;
} link_rumble;

typedef struct sdl_link {
    pthread_mutex_t lock; /* For all that is not atomic, but the two rings. */

    /* From the program. */
    link_picture picture;
    link_gamma gamma;
    link_cursor cursor;
    bool warps;
    kvga_point warp;
    link_rumble rumbles[KVGA_PLAYERS];
    atomic_uint updates;     /* Of the picture, whole or not. */
    atomic_uint frames;      /* Whole ones. */
    atomic_uint stirs;       /* How often it has drawn, looked for input or paused. */
    atomic_uint naps;        /* How often it has had nothing to do. */
    atomic_bool asleep;      /* It is in one of those now. */
    atomic_uint controllers; /* A bit for each player who is open as a game controller. */
    atomic_bool hides_cursor, is_relative, lacks_gl;

    /* From the host. */
    kv_pad_names pad_names;
    atomic_uint frames_taken;
    atomic_uint frames_answered; /* Shown, and the input that followed is among the events. */
    atomic_bool is_headless, is_ending;
    atomic_uint events_written, events_read;
    link_event events[LINK_EVENTS];

    /* The host raises `sound_wanted` and rings the bell, and the program writes that much. */
    sem_t sound_bell;
    atomic_int sound_rate; /* 0 while no device is open. */
    atomic_uint sound_wanted, sound_written;
    int16_t sound[LINK_SOUND_FRAMES][2];

    /* Only the pages that are used take memory. */
    alignas(max_align_t) uint8_t pixels[KVGA_FRAME_MAX_SIZE * KVGA_FRAME_MAX_SIZE * 4];
} sdl_link;

static inline int64_t link_ns_of(int ms)
{
    return (int64_t)ms * KV_NS_PER_MS;
}

static inline bool link_has_new_frame(const sdl_link *link)
{
    return link->frames != link->frames_taken;
}

static inline size_t link_pixel_size(kvga_pixel_format format)
{
    return (size_t)kv_pixel_bytes(format);
}

/* The other end may have died with the lock. False if it has been stopped with it. */
static inline bool link_lock(sdl_link *link)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec++;
    int failure = pthread_mutex_timedlock(&link->lock, &deadline);
    if (failure == EOWNERDEAD)
        failure = pthread_mutex_consistent(&link->lock);
    return !failure;
}

static inline void link_unlock(sdl_link *link)
{
    pthread_mutex_unlock(&link->lock);
}

static inline void link_nudge(int socket)
{
    send(socket, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

/* Sleeps until a nudge or a signal comes, at the most for that long. False if the other end has
 * gone. */
static inline bool link_wait(int socket, int64_t timeout_ns)
{
    struct pollfd source = { .fd = socket, .events = POLLIN };
    struct timespec timeout = kv_timespec_of(kv_max64(timeout_ns, 0));
    char nudges[256];
    if (ppoll(&source, 1, &timeout, NULL) <= 0)
        return true;
    recv(socket, nudges, sizeof nudges, MSG_DONTWAIT);
    return !(source.revents & (POLLHUP | POLLERR | POLLNVAL));
}
