/* Hot-plug without udev. A thread opens and closes the nodes, since either can take half a second.
 * It also stands by for a program that hangs: see rescue.h. */
#pragma once

#include "input/evdev/node.h"

typedef struct kv_watcher kv_watcher;

/* The settings outlive it. The nodes that exist already are waiting by the time it returns. */
kv_watcher *kv_watcher_create(const kv_input_settings *settings, kvga_error *error);

/* Closes the nodes that it still has. Accepts NULL. */
void kv_watcher_destroy(kv_watcher *watcher);

/* Readable while nodes are waiting. */
int kv_watcher_fd(const kv_watcher *watcher);

/* All the new nodes, as a list, with those that could not be opened. Each is offered once. */
kv_node *kv_watcher_take(kv_watcher *watcher);

/* Takes a node back, to close it. */
void kv_watcher_discard(kv_watcher *watcher, kv_node *node);

/* Says that the program is alive, and whether it keeps the keyboards to itself. */
void kv_watcher_reassure(kv_watcher *watcher, bool grabbing);
