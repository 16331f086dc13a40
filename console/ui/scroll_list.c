#include "console/ui/scroll_list.h"

enum { INSET = 12, MARKER_W = 4, BAR_W = 4, SHORTEST_THUMB = 16, ROW_GAP = 6 };

bool scroll_list_move(scroll_list *list, int rows, bool wraps)
{
    if (list->count < 1)
        return false;
    int before = list->selected, last = list->count - 1;
    list->selected = kv_clamp((int64_t)before + rows, 0, last);
    if (wraps && rows && list->selected == before)
        list->selected = rows > 0 ? 0 : last;
    return list->selected != before;
}

int scroll_list_row_h(text_style style)
{
    int text_h = style.font->h * style.scale;
    return text_h + (text_h > 16 ? 2 : ROW_GAP);
}

static text_style inked(text_style style, kvga_rgb top, kvga_rgb bottom)
{
    return (text_style){ style.font, style.scale, top, bottom };
}

static void draw_row(const rgb_canvas *canvas, kvga_rect area, text_style style, list_row row,
                     bool chosen)
{
    kvga_rgb ink = row.dimmed ? INK_DIM : INK_SOFT;
    text_style label = inked(style, ink, ink), note = inked(style, INK_DIM, INK_DIM);
    if (chosen) {
        canvas_veil(canvas, area, INK_SOFT, WHOLE / 4);
        canvas_shade(canvas, (kvga_rect){ area.x, area.y, MARKER_W, area.h }, INK_BRIGHT, INK_GOLD);
        label = row.dimmed ? inked(style, INK_SOFT, INK_SOFT) : inked(style, INK_BRIGHT, INK_GOLD);
        note = inked(style, INK_GOLD, INK_GOLD);
    }
    int y = area.y + (area.h - style.font->h * style.scale) / 2, room = area.w - 2 * INSET;
    if (row.note && row.note[0]) {
        int least_for_label = kv_min(text_width(style, row.label) + INSET, room / 2);
        int w = kv_min(text_width(style, row.note), room - least_for_label);
        canvas_text_within(canvas, area.x + INSET + room - w, y, w, note, row.note);
        room -= w + INSET / 2;
    }
    canvas_text_within(canvas, area.x + INSET, y, room, label, row.label);
}

static void draw_bar(const scroll_list *list, const rgb_canvas *canvas, kvga_rect area, int rows)
{
    kvga_rect bar = { area.x + area.w - BAR_W, area.y, BAR_W, area.h };
    canvas_veil(canvas, bar, INK_SOFT, WHOLE / 8);
    bar.h = kv_max(area.h * rows / list->count, SHORTEST_THUMB);
    bar.y += (int)((int64_t)(area.h - bar.h) * list->selected / (list->count - 1));
    canvas_shade(canvas, bar, INK_BRIGHT, INK_GOLD);
}

void scroll_list_draw(const scroll_list *list, const rgb_canvas *canvas, const list_look *look)
{
    kvga_rect row = { look->area.x, look->area.y, look->area.w, scroll_list_row_h(look->style) };
    int rows = kv_min(kv_max(look->area.h / row.h, 1), list->count);
    if (rows < list->count) {
        draw_bar(list, canvas, look->area, rows);
        row.w -= BAR_W;
    }
    int top = kv_clamp(list->selected - rows / 2, 0, list->count - rows);
    for (int i = top; i < top + rows; i++, row.y += row.h)
        draw_row(canvas, row, look->style, look->describe(look->user, i), i == list->selected);
}
