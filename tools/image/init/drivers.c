#include "tools/image/init/drivers.h"

#include <glob.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/image/init/governor.h"
#include "tools/image/init/modules.h"
#include "tools/image/init/system.h"
#include "tools/image/init/uevent.h"

#define ALIAS_FIELD "MODALIAS="

enum { YIELD_SECONDS = 5 };

/* The modaliases of devices. Each stage works through them at its own pace. */
typedef struct device_queue {
    int uevents;
    char **aliases;
    size_t count;
    size_t served[STAGE_COUNT];
} device_queue;

static void add(device_queue *queue, const char *alias)
{
    size_t length = strcspn(alias, "\n");
    char **aliases = length ? reallocarray(queue->aliases, queue->count + 1, sizeof alias) : NULL;
    if (!aliases)
        return;
    queue->aliases = aliases;
    if ((aliases[queue->count] = strndup(alias, length)))
        queue->count++;
}

/* Not every bus gives its devices a modalias file: the Pi's vchiq, with the headphone jack, has
 * none. */
static void add_present_devices(device_queue *queue)
{
    glob_t found = { 0 };
    glob("/sys/bus/*/devices/*", GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *fields = read_text("%s/uevent", found.gl_pathv[i]);
        const char *field = fields ? strstr(fields, ALIAS_FIELD) : NULL;
        if (field)
            add(queue, field + strlen(ALIAS_FIELD));
        free(fields);
    }
    globfree(&found);
}

static void add_new_devices(device_queue *queue)
{
    for (uevent event; uevent_receive(queue->uevents, &event);) {
        if (event.size == 0)
            add_present_devices(queue);
        else if (strcmp(uevent_field(&event, "ACTION"), "add") == 0)
            add(queue, uevent_field(&event, "MODALIAS"));
    }
}

/* A driver may bring devices that an earlier stage wants, as USB does a keyboard. */
static void serve(device_queue *queue, image_stage last)
{
    add_new_devices(queue);
    for (image_stage stage = 0; stage <= last;) {
        if (queue->served[stage] == queue->count) {
            stage++;
            continue;
        }
        modules_load_for(queue->aliases[queue->served[stage]++], stage);
        add_new_devices(queue);
        stage = 0;
    }
}

static void empty(device_queue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        free(queue->aliases[i]);
    free(queue->aliases);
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
    device_queue queue = { .uevents = uevent_open() };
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
