/* Words about nodes, for the log and for `kmsvga doctor`. */
#pragma once

#include "input/evdev/node.h"

typedef struct kv_phrase {
    char text[256];
} kv_phrase;

/* Such as "pad, player 2", "keyboard and mouse, players 1 2 3 4" or "ignored: a motion sensor". */
kv_phrase kv_advice_role(const kv_node *node);

/* What to do about a node that could not be opened. */
kv_phrase kv_advice_access(const kv_node *node);

/* What to do if this is a two-player encoder that shows as one pad; otherwise empty. */
kv_phrase kv_advice_twin(const kv_device *device, const kv_device *all);
