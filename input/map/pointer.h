/* Moving the pointer: by the counts of a mouse, or to where a touch screen or a gun points. */
#pragma once

#include "input/map/panel.h"

void kv_pointer_move(kv_panel *panel, const kv_device *device, uint16_t code, int32_t value);
void kv_pointer_aim(kv_panel *panel, const kv_device *device);

/* The mouse button, counted from 0, that a code stands for; or -1. */
int kv_pointer_button(const kv_device *device, uint16_t code);
