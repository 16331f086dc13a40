#include "init/drivers.h"

#include <glob.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "init/governor.h"
#include "init/modules.h"
#include "init/system.h"
#include "os/file.h"
#include "os/uevent.h"

#define ALIAS_FIELD "MODALIAS="

enum { YIELD_SECONDS = 5 };

/* The modaliases of devices. Each stage works through them at its own pace. */
typedef struct device_queue {
    int uevents;
    KV_ARRAY(char *) aliases;
    size_t served[STAGE_COUNT];
} device_queue;

static void add(device_queue *queue, const char *alias)
{
    size_t length = strcspn(alias, "\n");
    char *copy = length ? strndup(alias, length) : NULL;
    if (copy && !kv_array_add(&queue->aliases, copy))
        free(copy);
}

/* Not every bus gives its devices a modalias file: the Pi's vchiq, with the headphone jack, has
 * none. */
static void add_present_devices(device_queue *queue)
{
    glob_t found = { 0 };
    glob("/sys/bus/*/devices/*", GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *fields = kv_file_text("%s/uevent", found.gl_pathv[i]);
        const char *field = fields ? strstr(fields, ALIAS_FIELD) : NULL;
        if (field)
            add(queue, field + strlen(ALIAS_FIELD));
        free(fields);
    }
    globfree(&found);
}

static void add_new_devices(device_queue *queue)
{
    kv_uevent event;
    while (kv_uevent_receive(queue->uevents, &event)) {
        if (event.size == 0)
            add_present_devices(queue);
        else if (kv_uevent_has(&event, "ACTION", "add"))
            add(queue, kv_uevent_field(&event, "MODALIAS"));
    }
}

/* A driver may bring devices that an earlier stage wants, as USB does a keyboard. */
static void serve(device_queue *queue, image_stage last)
{
    add_new_devices(queue);
    for (image_stage stage = 0; stage <= last;) {
        if (queue->served[stage] == queue->aliases.count) {
            stage++;
            continue;
        }
        modules_load_for(queue->aliases.items[queue->served[stage]++], stage);
        add_new_devices(queue);
        stage = 0;
    }
}

static void empty(device_queue *queue)
{
    for (size_t i = 0; i < queue->aliases.count; i++)
        free(queue->aliases.items[i]);
    free(queue->aliases.items);
    *queue = (device_queue){ .uevents = queue->uevents };
}

static void yield_to_launcher(void)
{
    sigset_t answer;
    sigemptyset(&answer);
    sigaddset(&answer, DRIVERS_SIGNAL);
    kill(getppid(), DRIVERS_SIGNAL);
    sigtimedwait(&answer, NULL, &(struct timespec){ .tv_sec = YIELD_SECONDS });
}

static void load_unasked(void)
{
    char *names = getenv(IMAGE_LOAD_VARIABLE);
    for (const char *name; (name = strsep(&names, ","));)
        modules_request(name);
}

_Noreturn static void run(void)
{
    device_queue queue = { .uevents = kv_uevent_open() };
    governor_set();
    add_present_devices(&queue);
    serve(&queue, STAGE_DISPLAY);
    governor_set();
    load_unasked();
    yield_to_launcher();
    /* Input devices are on no bus, so those that are present have not asked for it. */
    modules_request("evdev");
    for (;;) {
        serve(&queue, STAGE_COUNT - 1);
        empty(&queue);
        governor_set();
        poll(&(struct pollfd){ .fd = queue.uevents, .events = POLLIN }, 1, -1);
    }
}

pid_t drivers_start(void)
{
    pid_t pid = fork_worker();
    if (pid == 0)
        run();
    return pid;
}
