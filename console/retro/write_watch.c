#include "console/retro/write_watch.h"

#include <fnmatch.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "os/file.h"

bool write_watch_start(write_watch *watch, const char *folder)
{
    watch->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    watch->on = watch->inotify >= 0;
    if (watch->on && inotify_add_watch(watch->inotify, folder, IN_MODIFY) < 0)
        write_watch_finish(watch);
    return watch->on;
}

void write_watch_finish(write_watch *watch)
{
    if (watch->on)
        close(watch->inotify);
    watch->on = false;
}

/* All that we write ourselves is a draft at the time. */
bool write_watch_noticed(const write_watch *watch)
{
    bool noticed = false;
    while (watch->on) {
        alignas(struct inotify_event) char events[4096];
        ssize_t size = read(watch->inotify, events, sizeof events);
        if (size <= 0)
            break;
        for (ssize_t at = 0; at < size;) {
            const struct inotify_event *event = (const void *)(events + at);
            noticed |= event->len == 0 || fnmatch("*" KV_DRAFT_SUFFIX, event->name, 0) != 0;
            at += (ssize_t)(sizeof *event + event->len);
        }
    }
    return noticed;
}
