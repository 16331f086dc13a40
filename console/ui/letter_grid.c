#include "console/ui/letter_grid.h"

#include <stdio.h>

enum { COLUMNS = 8, ROWS = 5, SPACE = '_', ERASE = '<', DONE = '!', GAP = 2 };

static const char keys[ROWS][COLUMNS + 1] = {
    "ABCDEFGH", "IJKLMNOP", "QRSTUVWX", "YZ012345", "6789_<!!",
};

static grid_event press(letter_grid *grid)
{
    char key = keys[grid->row][grid->column];
    size_t length = strlen(grid->text);
    if (key == DONE)
        return GRID_DONE;
    if (key == ERASE)
        return letter_grid_erase(grid) ? GRID_TYPED : GRID_NOTHING;
    if (length + 1 == sizeof grid->text)
        return GRID_NOTHING;
    grid->text[length] = (char)(key == SPACE ? ' ' : key);
    grid->text[length + 1] = '\0';
    return GRID_TYPED;
}

bool letter_grid_erase(letter_grid *grid)
{
    size_t length = strlen(grid->text);
    if (length > 0)
        grid->text[length - 1] = '\0';
    return length > 0;
}

grid_event letter_grid_steer(letter_grid *grid, int dx, int dy, bool pressed)
{
    if (pressed)
        return press(grid);
    const char *row = keys[grid->row], left = row[grid->column];
    do
        grid->column = (grid->column + dx + COLUMNS) % COLUMNS;
    while (dx && row[grid->column] == left);
    grid->row = (grid->row + dy + ROWS) % ROWS;
    return dx || dy ? GRID_MOVED : GRID_NOTHING;
}

static void draw_key(const rgb_canvas *canvas, kvga_rect area, char key, bool chosen)
{
    const char letter[] = { key, '\0' };
    const char *label = key == DONE ? "OK" : key == ERASE ? "◄" : letter;
    if (chosen)
        canvas_shade(canvas, area, INK_GOLD, rgb_mix(INK_GOLD, INK_NIGHT, WHOLE / 2));
    else
        canvas_veil(canvas, area, INK_SOFT, WHOLE / 8);
    canvas_text_amid(canvas, area, text_bold(chosen ? INK_BRIGHT : INK_SOFT), label);
}

static void draw_field(const letter_grid *grid, const rgb_canvas *canvas, kvga_rect area)
{
    char text[sizeof grid->text + 1];
    snprintf(text, sizeof text, "%s_", grid->text);
    const char *end = text;
    while (end[1] && text_width(text_bold(INK_GOLD), end) > area.w)
        end++;
    canvas_text_amid(canvas, area, text_bold(INK_GOLD), end);
}

void letter_grid_draw(const letter_grid *grid, const rgb_canvas *canvas, kvga_rect area)
{
    int w = area.w / COLUMNS, h = area.h / (ROWS + 1), left = area.x + area.w % COLUMNS / 2;
    draw_field(grid, canvas, (kvga_rect){ area.x, area.y, area.w, h });
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0, span; column < COLUMNS; column += span) {
            char key = keys[row][column];
            span = key == DONE ? 2 : 1;
            kvga_rect cell = { left + column * w, area.y + (row + 1) * h, span * w - GAP, h - GAP };
            draw_key(canvas, cell, key, key == keys[grid->row][grid->column]);
        }
    }
}
