#include "app/signals.h"

#include <signal.h>

#include "base/core.h"

static const int endings[] = { SIGINT, SIGTERM, SIGHUP };

static volatile sig_atomic_t arrived;

static void note_signal(int number)
{
    (void)number;
    arrived = 1;
}

static void replace_handlers(void (*from)(int), void (*to)(int))
{
    for (size_t i = 0; i < KV_COUNT(endings); i++) {
        struct sigaction old, new = { .sa_handler = to, .sa_flags = SA_RESTART };
        /* The others often come twice: to the whole group, and again from a parent in it. */
        if (endings[i] == SIGINT)
            new.sa_flags |= SA_RESETHAND;
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler == from)
            sigaction(endings[i], &new, NULL);
    }
}

void kv_signals_catch(void)
{
    arrived = 0;
    replace_handlers(SIG_DFL, note_signal);
}

void kv_signals_release(void)
{
    replace_handlers(note_signal, SIG_DFL);
}

bool kv_signals_arrived(void)
{
    return arrived;
}
