/* The rest of the PC, which gets the ports that the VGA does not have. */
#pragma once

#include <kmsvga/vga.h>

enum { KV_NO_DEVICE = 0xff }; /* What a port reads as if nothing answers. */

typedef struct kv_bus {
    void (*write)(void *user, uint16_t port, uint8_t value);
    uint8_t (*read)(void *user, uint16_t port);
    void *user;
} kv_bus;

void kv_vga_join_bus(kvga_vga *vga, kv_bus bus);
