#include "console/retro/menu/slots.h"

#include <stdlib.h>

void slots_store(state_slots *self, int slot)
{
    kvga_frame picture = video_clean_frame(self->saves->video);
    easel_draw(&self->thumbnail, &picture);
    kv_buffer png = { 0 };
    if (!easel_encode_png(&self->thumbnail, &png))
        png.size = 0;
    saves_store_state(self->saves, slot, kv_buffer_bytes(&png));
    free(png.data);
}

bool slots_draw(const state_slots *self, int slot)
{
    size_t size;
    uint8_t *png = saves_slot_picture(self->saves, slot, &size);
    bool drawn = png && easel_draw_png(&self->thumbnail, (kv_bytes){ png, size });
    free(png);
    return drawn;
}
