#include "input/evdev/node.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { EVENT_BATCH = 64 };

static const char node_prefix[] = "event";

static int is_event_node(const struct dirent *entry)
{
    return strncmp(entry->d_name, node_prefix, strlen(node_prefix)) == 0;
}

void kv_node_each(void (*visit)(void *user, int number), void *user)
{
    struct dirent **entries;
    int count = scandir(KV_INPUT_FOLDER, &entries, is_event_node, versionsort);
    if (count < 0)
        return;
    for (int i = 0; i < count; i++) {
        visit(user, (int)strtol(entries[i]->d_name + strlen(node_prefix), NULL, 10));
        free(entries[i]);
    }
    free(entries);
}

void kv_node_path(char path[KV_NODE_PATH_SIZE], int number)
{
    snprintf(path, KV_NODE_PATH_SIZE, KV_INPUT_FOLDER "/%s%d", node_prefix, number);
}

static void describe(kv_node *node, const char *controller_db)
{
    kv_device *device = &node->device;
    device->evdev = node->evdev;
    device->profile = kv_profile_of(node->evdev);
    node->mapped_by =
        kv_mapping_choose(&device->guess, node->evdev, &device->profile, controller_db);
}

kv_node *kv_node_open(int number, const char *controller_db)
{
    kv_node *node = kv_allocate(1, sizeof *node, NULL);
    if (!node)
        return NULL;
    kv_node_path(node->path, number);
    node->effect = -1;
    /* Only rumble and force_keys_up write, and a game can do without them. */
    node->fd = open(node->path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (node->fd < 0)
        node->fd = open(node->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    node->failure = node->fd < 0 ? errno : -libevdev_new_from_fd(node->fd, &node->evdev);
    if (!node->failure)
        describe(node, controller_db);
    return node;
}

void kv_node_close(kv_node *node)
{
    libevdev_free(node->evdev);
    if (node->fd >= 0)
        close(node->fd);
    free(node);
}

void kv_node_close_all(kv_node *nodes)
{
    for (kv_node *next; nodes; nodes = next) {
        next = nodes->next;
        kv_node_close(nodes);
    }
}

static void deliver(kv_node *node, kv_panel *panel, const struct input_event *event)
{
    if (panel)
        kv_panel_event(panel, &node->device, event->type, event->code, event->value);
}

/* libevdev asks the kernel how things stand, and makes up events for what differs. */
void kv_node_resynchronise(kv_node *node, kv_panel *panel)
{
    struct input_event event;
    libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_FORCE_SYNC, &event);
    while (libevdev_next_event(node->evdev, LIBEVDEV_READ_FLAG_SYNC, &event) ==
           LIBEVDEV_READ_STATUS_SYNC)
        deliver(node, panel, &event);
}

/* At SYN_DROPPED libevdev's own reader would throw away the events that follow, taps among them.
 * So they are read here, and libevdev is told of each so that it can tell what was missed. */
bool kv_node_drain(kv_node *node, kv_panel *panel)
{
    struct input_event events[EVENT_BATCH];
    bool dropped = false;
    ssize_t size;
    while ((size = read(node->fd, events, sizeof events)) > 0) {
        for (const struct input_event *event = events; event < events + size / sizeof *events;
             event++) {
            dropped |= event->type == EV_SYN && event->code == SYN_DROPPED;
            if (event->type == EV_KEY || (event->type == EV_ABS && event->code < ABS_MT_SLOT))
                libevdev_set_event_value(node->evdev, event->type, event->code, event->value);
            deliver(node, panel, event);
        }
    }
    if (size == 0 || (errno != EAGAIN && errno != EINTR))
        return false;
    if (dropped)
        kv_node_resynchronise(node, panel);
    return true;
}

/* Axes are left centred: until its first report a device shows them as 0, which is often an end. */
void kv_node_adopt_buttons(kv_node *node, kv_panel *panel)
{
    for (int code = 0; code < KEY_CNT; code++)
        if (libevdev_get_event_value(node->evdev, EV_KEY, code))
            kv_panel_event(panel, &node->device, EV_KEY, code, 1);
    kv_panel_event(panel, &node->device, EV_SYN, SYN_REPORT, 0);
}

static bool play_effect(const kv_node *node, bool play)
{
    const struct input_event event = { .type = EV_FF, .code = node->effect, .value = play };
    return write(node->fd, &event, sizeof event) == sizeof event;
}

void kv_node_rumble(kv_node *node, kv_rumble rumble)
{
    if (!rumble.heavy && !rumble.light) {
        if (node->effect >= 0)
            play_effect(node, false);
        return;
    }
    struct ff_effect effect = {
        .type = FF_RUMBLE,
        .id = node->effect,
        .replay.length = rumble.duration_ms,
        .u.rumble = { rumble.heavy, rumble.light },
    };
    if (!libevdev_has_event_code(node->evdev, EV_FF, FF_RUMBLE) ||
        ioctl(node->fd, EVIOCSFF, &effect) < 0)
        return;
    node->effect = effect.id;
    play_effect(node, true);
}

/* A key must not be down across either end of a grab. The console would never see the release of
 * the Enter that started the game, and would get the repeats of the key that ended it. An event
 * written to a node changes the kernel's own record, and reaches whoever is listening. */
static void force_keys_up(kv_node *node)
{
    for (int code = 0; code < KEY_CNT; code++) {
        if (!libevdev_get_event_value(node->evdev, EV_KEY, code))
            continue;
        const struct input_event release[] = {
            { .type = EV_KEY, .code = code },
            { .type = EV_SYN, .code = SYN_REPORT },
        };
        if (write(node->fd, release, sizeof release) < 0)
            return;
    }
}

bool kv_node_grab(kv_node *node, bool grab)
{
    force_keys_up(node);
    int status = libevdev_grab(node->evdev, grab ? LIBEVDEV_GRAB : LIBEVDEV_UNGRAB);
    errno = -status;
    return status == 0;
}
