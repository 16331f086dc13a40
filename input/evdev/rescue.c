#include "input/evdev/rescue.h"

#include <poll.h>
#include <signal.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "input/evdev/node.h"

enum { PATIENCE_SECONDS = 2, GLANCE_US = 20000 };

/* Opened afresh, so that nothing is shared with the hung thread and it misses no event. */
typedef struct keyboards {
    kv_panel panel;
    kv_node *nodes;
} keyboards;

bool kv_rescue_init(kv_rescue *rescue, const kv_input_settings *settings)
{
    *rescue = (kv_rescue){ settings, timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC) };
    return rescue->alarm >= 0;
}

void kv_rescue_finish(kv_rescue *rescue)
{
    if (rescue->alarm >= 0)
        close(rescue->alarm);
}

void kv_rescue_reassure(const kv_rescue *rescue, bool expect_more)
{
    struct itimerspec deadline = { .it_value.tv_sec = expect_more ? PATIENCE_SECONDS : 0 };
    timerfd_settime(rescue->alarm, 0, &deadline, NULL);
}

static bool is_hung(const kv_rescue *rescue)
{
    return poll(&(struct pollfd){ .fd = rescue->alarm, .events = POLLIN }, 1, 0) > 0;
}

static void add_if_keyboard(void *user, int number)
{
    keyboards *all = user;
    kv_node *node = kv_node_open(number, "");
    if (!node)
        return;
    if (!node->device.profile.keyboard || !kv_panel_add(&all->panel, &node->device)) {
        kv_node_close(node);
        return;
    }
    node->next = all->nodes;
    all->nodes = node;
    kv_node_adopt_buttons(node, &all->panel);
}

/* A grabbed keyboard sends events to no other descriptor, but any may ask which keys are down. */
static bool is_interrupted(keyboards *all)
{
    for (kv_node *node = all->nodes; node; node = node->next)
        kv_node_resynchronise(node, &all->panel);
    bool interrupted = all->panel.hotkeys.interrupt;
    all->panel.hotkeys.interrupt = false;
    return interrupted;
}

void kv_rescue_stand_by(const kv_rescue *rescue)
{
    if (!is_hung(rescue))
        return;
    keyboards all = { 0 };
    if (kv_panel_init(&all.panel, rescue->settings, NULL))
        kv_node_each(add_if_keyboard, &all);
    for (int presses = 0; is_hung(rescue); usleep(GLANCE_US))
        if (is_interrupted(&all))
            kill(getpid(), ++presses == 1 ? SIGINT : SIGKILL);
    kv_node_close_all(all.nodes);
    kv_panel_finish(&all.panel);
}
