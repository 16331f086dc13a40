#include "console/retro/menu/look.h"

#include "app/host.h"

enum { MARGIN = 28, HEADING_Y = 20, BODY_Y = 68, GAP = 20, RIM = 2, REFLECTION_H = 48 };
enum { HELP_H = 68, HINT_H = 36, WIDEST_PAGE = 720, PAGE_COLOR = 0x202858 };

typedef struct page_layout {
    kvga_rect list, picture, help;
} page_layout;

bool look_init(menu_look *look, const kvga_app *app, kvga_error *error)
{
    screen_shape shape =
        screen_shape_of(kv_app_display_status(app), &kv_app_config(app)->display.layout);
    *look = (menu_look){ shape, .is_stale = true };
    return easel_init(&look->screen, shape.w, shape.h, error);
}

void look_finish(menu_look *look)
{
    easel_finish(&look->screen);
}

/* The picture is beside the list, or under it on a screen that stands upright. */
static page_layout lay_out(const rgb_canvas *screen, bool is_wide)
{
    int w = kv_min(screen->w - 2 * MARGIN, WIDEST_PAGE), x = (screen->w - w) / 2;
    int help_y = screen->h - HINT_H - HELP_H;
    page_layout layout = {
        .list = { x, BODY_Y, w, help_y - GAP / 2 - BODY_Y },
        .picture = { x + w - THUMBNAIL_W, BODY_Y + RIM, THUMBNAIL_W, THUMBNAIL_H },
        .help = { x, help_y, w, HELP_H },
    };
    if (is_wide)
        return layout;
    if (screen->w > screen->h) {
        layout.list.w -= THUMBNAIL_W + GAP / 2;
    } else {
        layout.list.h -= THUMBNAIL_H + GAP;
        layout.picture.x = (screen->w - THUMBNAIL_W) / 2;
        layout.picture.y += layout.list.h + GAP / 2;
    }
    return layout;
}

static void draw_backdrop(const picture_easel *screen, const kvga_frame *game)
{
    const rgb_canvas *canvas = &screen->canvas;
    easel_draw(screen, game);
    for (int y = 0; y < canvas->h; y++) {
        kvga_rgb color = rgb_mix(PAGE_COLOR, INK_NIGHT, y * WHOLE / canvas->h);
        canvas_veil(canvas, (kvga_rect){ 0, y, canvas->w, 1 }, color, WHOLE * 15 / 16);
    }
}

static void draw_picture(const rgb_canvas *screen, kvga_rect place, const menu_game *game,
                         const menu_row *row)
{
    const state_slots *slots = &game->slots;
    bool has_picture = row->picture == PICTURE_OF_GAME;
    if (has_picture) {
        kvga_frame frame = video_clean_frame(&game->host->video);
        easel_draw(&slots->thumbnail, &frame);
    } else if (row->picture == PICTURE_OF_SLOT) {
        has_picture = slots_draw(slots, row->slot);
    }
    kvga_rect rim = { place.x - RIM, place.y - RIM, place.w + 2 * RIM, place.h + 2 * RIM };
    canvas_fill(screen, rim, has_picture ? INK_BRIGHT : INK_DIM);
    if (has_picture)
        canvas_stretch(screen, place, &slots->thumbnail.canvas, WHOLE);
    else
        canvas_fill(screen, place, INK_NIGHT);
    if (!has_picture && row->picture == PICTURE_OF_SLOT)
        canvas_text_amid(screen, place, text_bold(INK_DIM), "No picture");
    if (screen->w > screen->h)
        canvas_reflect(screen, (kvga_rect){ rim.x, rim.y + rim.h, rim.w, REFLECTION_H });
}

typedef struct row_source {
    const menu_sheet *sheet;
    const menu_game *game;
    menu_row row;
} row_source;

static list_row describe(void *user, int index)
{
    row_source *source = user;
    source->row = sheet_row(source->sheet, source->game, index);
    return (list_row){ source->row.label, source->row.note, source->row.dimmed };
}

static void draw_help(const menu_look *look, kvga_rect area, const menu_row *row, bool asking)
{
    const rgb_canvas *screen = &look->screen.canvas;
    if (asking)
        canvas_paragraph(screen, area, text_bold(INK_ALARM), row->question);
    else if (look->notice[0])
        canvas_paragraph(screen, area, text_bold(INK_GOLD), look->notice);
    else if (row->help)
        canvas_paragraph(screen, area,
                         look->shape.is_coarse ? text_bold(INK_SOFT) : text_small(INK_SOFT),
                         row->help);
}

static const char *heading_of(const menu_page *page, const menu_game *game)
{
    if (page->subject)
        return page->subject(game);
    return page->heading ? page->heading : game->title;
}

static void draw_page(const menu_look *look, const menu_sheet *sheet, const menu_game *game)
{
    const rgb_canvas *screen = &look->screen.canvas;
    const menu_page *page = sheet->page;
    page_layout layout = lay_out(screen, page->is_wide);
    kvga_frame frame = video_clean_frame(&game->host->video);
    draw_backdrop(&look->screen, &frame);
    canvas_text_within(screen, layout.help.x, HEADING_Y, layout.help.w, text_heading(),
                       heading_of(page, game));

    bool is_small = page->is_wide && !look->shape.is_coarse;
    const list_look list = { layout.list, is_small ? text_small(0) : text_bold(0), describe,
                             &(row_source){ sheet, game } };
    scroll_list_draw(&sheet->list, screen, &list);

    menu_row row = sheet_row(sheet, game, sheet->list.selected);
    if (!page->is_wide)
        draw_picture(screen, layout.picture, game, &row);
    draw_help(look, layout.help, &row, sheet->asking);
    canvas_text_centred(screen, screen->h - HINT_H + GAP / 4, text_small(INK_DIM),
                        page == &offer_page ? "B1: choose     B2: leave"
                                            : "B1: choose     B2: back");
}

kvga_frame look_draw(menu_look *look, const menu_sheet *sheet, const menu_game *game)
{
    const retro_video *video = &game->host->video;
    const char *notice = video->notice_ticks > 0 ? video->notice : "";
    if (look->is_stale || strcmp(notice, look->notice) != 0) {
        snprintf(look->notice, sizeof look->notice, "%s", notice);
        draw_page(look, sheet, game);
        look->is_stale = false;
        look->drawn_at = (uint32_t)kvga_app_ticks(game->app);
    }
    kvga_frame frame = easel_frame(&look->screen);
    frame.aspect = look->shape.aspect;
    frame.revision = look->drawn_at;
    return frame;
}
