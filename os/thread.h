#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Starts a thread with all signals blocked, since they are for the program's own threads. If it
 * fails, errno says why. */
bool kv_thread_start(pthread_t *thread, void *(*run)(void *user), void *user);
