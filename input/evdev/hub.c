#include "input/evdev/hub.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/names.h"
#include "input/evdev/advice.h"
#include "input/evdev/watcher.h"
#include "input/map/layouts.h"

enum { READY_BATCH = 64 };

struct kv_hub {
    const kvga_logger *logger;
    kv_device_set wanted;
    bool focused;
    bool forgoes_rescue;
    int epoll; /* Of the watcher, whose data is NULL, and the nodes. */
    kv_watcher *watcher;
    kv_device window;
    kv_panel panel;
};

/* NULL for the window. */
static kv_node *node_of(kv_device *device)
{
    return device->evdev ? (kv_node *)device : NULL;
}

kv_hub *kv_hub_create(const kv_input_settings *settings, const kvga_logger *logger,
                      kvga_error *error)
{
    kv_hub *hub = kv_allocate(1, sizeof *hub, error);
    if (!hub)
        return NULL;
    hub->logger = logger;
    hub->focused = true;
    hub->epoll = epoll_create1(EPOLL_CLOEXEC);
    bool ok = hub->epoll >= 0 || kv_fail_errno(error, "cannot wait for input");
    if (!ok || !kv_panel_init(&hub->panel, settings, error)) {
        kv_hub_destroy(hub);
        return NULL;
    }
    hub->window.profile = (kv_profile){ .keyboard = true, .mouse = true };
    kv_mapping_for_keyboard(&hub->window.guess, &hub->window.profile);
    kv_panel_add(&hub->panel, &hub->window);
    return hub;
}

static void log_node(const kv_hub *hub, kvga_log_level level, const kv_node *node, const char *text)
{
    kv_log(hub->logger, level, "%s (%s): %s", node->path, node->device.profile.name, text);
}

static bool grabs_keyboards(const kv_hub *hub)
{
    return hub->wanted == KV_DEVICES_ALL && !hub->panel.settings->share_keyboards;
}

static void show_life(kv_hub *hub)
{
    if (hub->watcher)
        kv_watcher_reassure(hub->watcher,
                            hub->focused && grabs_keyboards(hub) && !hub->forgoes_rescue);
}

void kv_hub_forgo_rescue(kv_hub *hub)
{
    hub->forgoes_rescue = true;
    show_life(hub);
}

static void set_grab(kv_hub *hub, kv_node *node, bool grab)
{
    if (!node->device.profile.keyboard || !grabs_keyboards(hub))
        return;
    if (!kv_node_grab(node, grab) && errno == EBUSY)
        log_node(hub, KVGA_LOG_WARNING, node, "another program has taken this keyboard");
}

static void close_node(kv_hub *hub, kv_node *node)
{
    if (hub->focused && kv_node_drain(node, NULL))
        set_grab(hub, node, false);
    kv_node_close(node);
}

void kv_hub_destroy(kv_hub *hub)
{
    if (!hub)
        return;
    kv_watcher_destroy(hub->watcher);
    for (kv_device *device = hub->panel.devices, *next; device; device = next) {
        next = device->next;
        if (node_of(device))
            close_node(hub, node_of(device));
    }
    kv_panel_finish(&hub->panel);
    if (hub->epoll >= 0)
        close(hub->epoll);
    free(hub);
}

static bool wait_on(kv_hub *hub, int fd, kv_node *node)
{
    struct epoll_event wait = { .events = EPOLLIN, .data.ptr = node };
    return epoll_ctl(hub->epoll, EPOLL_CTL_ADD, fd, &wait) == 0;
}

static void detach(kv_hub *hub, kv_node *node)
{
    epoll_ctl(hub->epoll, EPOLL_CTL_DEL, node->fd, NULL);
    kv_panel_remove(&hub->panel, &node->device);
    kv_watcher_discard(hub->watcher, node);
}

/* What is held as the game starts belongs to whatever started it, but a pad that is plugged in
 * later may well have been pressed before it was opened. */
static void attach(kv_hub *hub, kv_node *node, bool hot_plugged)
{
    kv_profile *profile = &node->device.profile;
    if (hub->wanted == KV_DEVICES_PADS && !profile->pad && !profile->ignored)
        profile->ignored = "not a pad";
    if (!kv_panel_add(&hub->panel, &node->device)) {
        log_node(hub, KVGA_LOG_INFO, node, kv_advice_role(node).text);
        kv_watcher_discard(hub->watcher, node);
    } else if (!wait_on(hub, node->fd, node)) {
        log_node(hub, KVGA_LOG_WARNING, node, strerror(errno));
        detach(hub, node);
    } else if (hub->focused) {
        set_grab(hub, node, true);
        if (hot_plugged && profile->pad)
            kv_node_adopt_buttons(node, &hub->panel);
    }
}

/* One message for them all. Under a desktop, keyboards and mice are meant to be unreadable. */
static void report_failures(const kv_hub *hub, const kv_node *nodes)
{
    kv_names paths = { 0 };
    const kv_node *failed = NULL;
    for (const kv_node *node = nodes; node; node = node->next) {
        if (!node->failure)
            continue;
        kv_names_add(&paths, node->path);
        failed = node;
    }
    if (failed)
        kv_log(hub->logger, hub->wanted == KV_DEVICES_ALL ? KVGA_LOG_WARNING : KVGA_LOG_INFO,
               "cannot read %s: %s; %s", paths.text, strerror(failed->failure),
               kv_advice_access(failed).text);
}

/* One pad's coming or going can change another's player. */
static void report_roles(const kv_hub *hub)
{
    for (kv_device *device = hub->panel.devices; device; device = device->next) {
        kv_node *node = node_of(device);
        if (!node || (node->reported && node->reported_player == device->players[0]))
            continue;
        log_node(hub, KVGA_LOG_INFO, node, kv_advice_role(node).text);
        node->reported = true;
        node->reported_player = device->players[0];
    }
}

static void take_arrivals(kv_hub *hub, bool hot_plugged)
{
    kv_node *nodes = kv_watcher_take(hub->watcher);
    report_failures(hub, nodes);
    for (kv_node *node = nodes, *next; node; node = next) {
        next = node->next;
        if (node->failure)
            kv_watcher_discard(hub->watcher, node);
        else
            attach(hub, node, hot_plugged);
    }
}

static void report_twins(const kv_hub *hub)
{
    for (kv_device *device = hub->panel.devices; device; device = device->next) {
        kv_phrase advice = kv_advice_twin(device, hub->panel.devices);
        if (*advice.text)
            log_node(hub, KVGA_LOG_WARNING, node_of(device), advice.text);
    }
}

bool kv_hub_watch(kv_hub *hub, kv_device_set devices, kvga_error *error)
{
    hub->wanted = devices;
    if (devices == KV_DEVICES_NONE)
        return true;
    if (devices == KV_DEVICES_ALL)
        kv_keymap_load_console(&hub->panel.keymap);
    hub->watcher = kv_watcher_create(hub->panel.settings, error);
    if (!hub->watcher)
        return false;
    if (!wait_on(hub, kv_watcher_fd(hub->watcher), NULL))
        return kv_fail_errno(error, "cannot wait for input");
    take_arrivals(hub, false);
    report_roles(hub);
    report_twins(hub);
    show_life(hub);
    return true;
}

int kv_hub_fd(const kv_hub *hub)
{
    return hub->epoll;
}

/* Departures come first, so that a pad which is plugged straight back finds its place free. */
static void read_devices(kv_hub *hub)
{
    struct epoll_event ready[READY_BATCH];
    int count = epoll_wait(hub->epoll, ready, READY_BATCH, 0);
    bool arrivals = false;
    for (int i = 0; i < count; i++) {
        kv_node *node = ready[i].data.ptr;
        arrivals |= !node;
        if (node && !kv_node_drain(node, hub->focused ? &hub->panel : NULL)) {
            log_node(hub, KVGA_LOG_INFO, node, "unplugged");
            detach(hub, node);
        }
    }
    if (arrivals)
        take_arrivals(hub, true);
    report_roles(hub);
}

kv_hotkeys kv_hub_dispatch(kv_hub *hub)
{
    if (hub->watcher)
        read_devices(hub);
    show_life(hub);
    kv_hotkeys hotkeys = hub->panel.hotkeys;
    hub->panel.hotkeys = (kv_hotkeys){ 0 };
    return hotkeys;
}

void kv_hub_set_focus(kv_hub *hub, bool focused)
{
    if (focused == hub->focused)
        return;
    if (focused && hub->watcher)
        read_devices(hub); /* What is waiting was meant for somebody else. */
    hub->focused = focused;
    for (kv_device *device = hub->panel.devices; device; device = device->next) {
        kv_panel_release(&hub->panel, device);
        if (!node_of(device))
            continue;
        set_grab(hub, node_of(device), focused);
        kv_node_rumble(node_of(device), (kv_rumble){ 0 });
    }
    show_life(hub);
}

void kv_hub_window_event(kv_hub *hub, uint16_t type, uint16_t code, int32_t value)
{
    kv_state *state = &hub->panel.state;
    if (!hub->focused)
        return;
    if (type == EV_ABS)
        kv_state_move_pointer(state, code == ABS_X ? value : state->mouse.x,
                              code == ABS_Y ? value : state->mouse.y);
    kv_panel_event(&hub->panel, &hub->window, type, code, value);
    kv_panel_event(&hub->panel, &hub->window, EV_SYN, SYN_REPORT, 0);
}

void kv_hub_window_character(kv_hub *hub, uint32_t code_point)
{
    if (hub->focused)
        kv_state_type(&hub->panel.state, code_point);
}

void kv_hub_set_pointer_range(kv_hub *hub, kvga_rect range)
{
    kv_state_set_pointer_range(&hub->panel.state, range);
}

void kv_hub_move_pointer(kv_hub *hub, int x, int y)
{
    kv_state_move_pointer(&hub->panel.state, x, y);
}

void kv_hub_rumble(kv_hub *hub, int player, kv_rumble rumble)
{
    for (kv_device *device = hub->panel.devices; device && hub->focused; device = device->next)
        if (device->profile.pad && device->players[0] == player)
            kv_node_rumble(node_of(device), rumble);
}

void kv_hub_snapshot(kv_hub *hub, kvga_input *input)
{
    kv_panel_snapshot(&hub->panel, input);
}

kv_panel *kv_hub_panel(kv_hub *hub)
{
    return &hub->panel;
}
