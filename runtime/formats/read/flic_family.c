#include "runtime/formats/read/flic_family.h"

int kv_flic_magic(kv_bytes file)
{
    return kv_take_u16(&(kv_fields){ kv_bytes_after(file, KV_FLIC_MAGIC_OFFSET) });
}

kv_flic_chunk kv_flic_take_chunk(kv_fields *from)
{
    uint32_t size = kv_take_u32(from);
    int type = kv_take_u16(from);
    from->ran_out |= size < KV_FLIC_CHUNK_HEADER_SIZE;
    kv_bytes data = kv_bytes_first(from->rest, size - KV_FLIC_CHUNK_HEADER_SIZE);
    from->rest = kv_bytes_after(from->rest, data.size);
    return (kv_flic_chunk){ type, { data } };
}

void kv_flic_change_colors(kv_flic_palette *palette, kv_fields *packets, kv_level_widener *widen)
{
    int entry = 0, left = kv_take_u16(packets);
    for (; left > 0 && !packets->ran_out; left--) {
        entry += kv_take_u8(packets);
        int count = kv_take_u8(packets);
        for (count = count ? count : KVGA_COLORS; count > 0; count--, entry++) {
            uint8_t red = kv_take_u8(packets);
            uint8_t green = kv_take_u8(packets);
            uint8_t blue = kv_take_u8(packets);
            if (entry < KVGA_COLORS)
                palette->colors[entry] = KV_OPAQUE | widen(red, green, blue);
        }
    }
    palette->count = kv_clamp(entry, palette->count, KVGA_COLORS);
}

bool kv_flic_color_picture(kvga_asset *asset, int index, const kv_flic_palette *palette,
                           kvga_error *error)
{
    if (index == 0) {
        for (int i = 0; i < KVGA_COLORS; i++)
            kv_set_entry_color(asset, i, palette->colors[i]);
        asset->palettes = kv_allocate(asset->count, sizeof *asset->palettes, error);
        if (!asset->palettes)
            return false;
    }
    for (int i = 0; i < KVGA_COLORS; i++)
        asset->palettes[index].colors[i] = palette->colors[i] & ~KV_OPAQUE;
    asset->color_count = kv_max(asset->color_count, palette->count);
    return true;
}
