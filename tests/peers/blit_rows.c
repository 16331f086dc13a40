/* Rows for blits, fills and text. */
#include <libyuv.h>
#include <pixman.h>

#include "tests/peers/stage_views.h"

static void yuv_copy_one(const kvga_surface *sprite, int x, int y)
{
    kvga_rect area = stage_clip((kvga_rect){ x, y, sprite->w, sprite->h });
    CopyPlane(kvga_surface_row(sprite, area.y - y) + area.x - x, sprite->w,
              stage_at(area.x, area.y), PAGE_W, area.w, area.h);
}

EACH_DRAW(sdl_blit, SDL_BlitSurface(sdl_sprites[n], NULL, sdl_page, &(SDL_Rect){ x, y }))
EACH_DRAW(allegro_rle, draw_rle_sprite(allegro_page, allegro_rles[n], x, y))
EACH_DRAW(allegro_keyed, draw_sprite(allegro_page, allegro_sprites[n], x, y))
EACH_DRAW(allegro_copy, blit(allegro_sprites[n], allegro_page, 0, 0, x, y, area.w, area.h))
EACH_DRAW(yuv_copy, yuv_copy_one(&stage.sprites[n], x, y))

static void keyed(candidate *peers)
{
    share_sprites();
    peers[0] = (candidate){ "SDL2 RLE", sdl_blit };
    peers[1] = (candidate){ "Allegro RLE", allegro_rle };
    peers[2] = (candidate){ "Allegro", allegro_keyed };
}

static void opaque(candidate *peers)
{
    share_sprites();
    peers[0] = (candidate){ "SDL2", sdl_blit };
    peers[1] = (candidate){ "Allegro", allegro_copy };
    peers[2] = (candidate){ "libyuv", yuv_copy };
}

/* Each library must be told that the source is the page itself. */
static void scroll(candidate *peers)
{
    share_page();
    sdl_sprites[0] = sdl_page;
    allegro_sprites[0] = allegro_page;
    peers[0] = (candidate){ "SDL2", sdl_blit };
    peers[1] = (candidate){ "Allegro", allegro_copy };
}

/* Operations that only Allegro has, through a table of every colour over every other. */

static COLOR_MAP table;

static uint8_t table_entry(int color, int under)
{
    switch (stage.flags) {
    case KVGA_BLIT_AND:
        return color & under;
    case KVGA_BLIT_OR:
        return color | under;
    case KVGA_BLIT_XOR:
        return color ^ under;
    case KVGA_BLIT_BEHIND:
        return under ? under : color;
    default:
        return color ? stage.blend->source[color].to[under] : under;
    }
}

EACH_DRAW(allegro_table, draw_trans_sprite(allegro_page, allegro_sprites[n], x, y))
EACH_DRAW(allegro_table_rle, draw_trans_rle_sprite(allegro_page, allegro_rles[n], x, y))
EACH_DRAW(allegro_lit_rle, draw_lit_rle_sprite(allegro_page, allegro_rles[n], x, y, 0))

static void combined(candidate *peers)
{
    share_sprites();
    for (int color = 0; color < KVGA_COLORS; color++)
        for (int under = 0; under < KVGA_COLORS; under++)
            table.data[color][under] = table_entry(color, under);
    color_map = &table;
    peers[0] = (candidate){ "Allegro RLE, colour map", allegro_table_rle };
    peers[1] = (candidate){ "Allegro, colour map", allegro_table };
}

static void remapped(candidate *peers)
{
    share_sprites();
    memcpy(table.data[0], stage.remap, sizeof *stage.remap);
    color_map = &table;
    peers[0] = (candidate){ "Allegro RLE, lit", allegro_lit_rle };
}

/* Fills. */

static void yuv_fill_one(kvga_rect area, uint8_t color)
{
    SetPlane(stage_at(area.x, area.y), PAGE_W, area.w, area.h, color);
}

static void pixman_fill_one(kvga_rect area, uint8_t color)
{
    pixman_fill((uint32_t *)stage.page.pixels, PAGE_W / 4, 8, area.x, area.y, area.w, area.h,
                color);
}

EACH_DRAW(sdl_fill, SDL_FillRect(sdl_page, &(SDL_Rect){ x, y, area.w, area.h }, n))
EACH_DRAW(allegro_fill, rectfill(allegro_page, x, y, x + area.w - 1, y + area.h - 1, n))
EACH_DRAW(yuv_fill, yuv_fill_one(stage_clip(area), n))
EACH_DRAW(pixman_fills, pixman_fill_one(stage_clip(area), n))

static void fill(candidate *peers)
{
    share_page();
    peers[0] = (candidate){ "SDL2", sdl_fill };
    peers[1] = (candidate){ "Allegro", allegro_fill };
    peers[2] = (candidate){ "libyuv", yuv_fill };
    peers[3] = (candidate){ "pixman", pixman_fills };
}

/* Text, with a sprite for each glyph. */

static void text(candidate *peers)
{
    share_sprites();
    peers[0] = (candidate){ "SDL2 RLE glyphs", sdl_blit };
    peers[1] = (candidate){ "Allegro RLE glyphs", allegro_rle };
}

const bench_row blit_rows[] = {
    { "sprites", keyed },
    { "sprites_prepared", keyed },
    { "sprites_mirrored", keyed },
    { "mirrored_prepared", keyed },
    { "sprites_key255", keyed },
    { "remap", remapped },
    { "remap_prepared", remapped },
    { "blend", combined },
    { "blend_prepared", combined },
    { "blend_thin", combined },
    { "blend_rings", combined },
    { "blend_rings_unprepared", combined },
    { "overlay", keyed },
    { "overlay_unprepared", keyed },
    { "sparse_thin", keyed },
    { "sparse_rings", keyed },
    { "solid16", keyed },
    { "solid64", keyed },
    { "solid64_prepared", keyed },
    { "holed16", keyed },
    { "holed64", keyed },
    { "keyed8", keyed },
    { "keyed16", keyed },
    { "keyed32", keyed },
    { "keyed64", keyed },
    { "keyed1x1", keyed },
    { "keyed3x5", keyed },
    { "keyed13x27", keyed },
    { "keyed100x60", keyed },
    { "keyed100x60_prepared", keyed },
    { "keyed319x199", keyed },
    { "keyed319x199_prepared", keyed },
    { "keyed16_clipped", keyed },
    { "mirror16", keyed },
    { "mirror64", keyed },
    { "mirror13x27", keyed },
    { "opaque16", opaque },
    { "opaque3x5", opaque },
    { "opaque13x27", opaque },
    { "opaque100x60", opaque },
    { "opaque319x199", opaque },
    { "page_copy", opaque },
    { "scroll_right", scroll },
    { "scroll_down", scroll },
    { "fill16", fill },
    { "fill1x1", fill },
    { "fill13x27", fill },
    { "fill100x60", fill },
    { "fill319x199", fill },
    { "page_fill", fill },
    { "xor32", combined },
    { "behind32", combined },
    { "and32", combined },
    { "or32", combined },
    { "remap3x5", remapped },
    { "remap32", remapped },
    { "remap100x60", remapped },
    { "remap100x60_prepared", remapped },
    { "blend3x5", combined },
    { "blend32", combined },
    { "blend100x60", combined },
    { "blend100x60_prepared", combined },
    { "text", text },
    { "text4x6", text },
    { "text5x7", text },
    { "text6x8", text },
    { "text7x14", text },
    { "text8x8", text },
    { "text8x16", text },
    { "text9x16", text },
    { "text10x20", text },
    { "text11x22", text },
    { "text12x24", text },
    { "text13x26", text },
    { "text14x28", text },
    { "text15x30", text },
    { "text16x32", text },
    { "text24x48", text },
    { "text32x64", text },
    { "text_proportional8", text },
    { "text_proportional24", text },
    { 0 },
};
