/* Text that can be read over anything. A ramp is named by its darkest colour. */
#pragma once

#include <kmsvga/kmsvga.h>

enum { KIT_LETTER = 8, KIT_LOGO_W = 320, KIT_LOGO_H = 44 };

/* Outlined and shaded. It lasts until the next call. */
const kvga_text_style *kit_style(uint8_t ramp, kvga_align align);

/* With the top left corner at (x, y), or in the middle of the target's width. */
#define kit_print(target, x, y, ramp, ...)                                                         \
    kvga_print(target, (kvga_rect){ x, y }, kit_style(ramp, KVGA_ALIGN_START), __VA_ARGS__)
#define kit_print_centred(target, y, ramp, ...)                                                    \
    kvga_print(target, (kvga_rect){ (target)->w / 2, y }, kit_style(ramp, KVGA_ALIGN_CENTER),      \
               __VA_ARGS__)

/* A dark box to write on, in the middle of the target's width. */
void kit_panel(const kvga_surface *target, int y, int w, int h);

/* Big bevelled letters, slow enough to make once and keep. */
typedef struct kit_logo {
    uint8_t pixels[KIT_LOGO_H][KIT_LOGO_W];
} kit_logo;

void kit_logo_make(kit_logo *logo, const char *text, uint8_t ramp);
void kit_logo_draw(const kvga_surface *target, int y, kit_logo *logo);
