/* Typing with a stick and one button, on a grid of letters. */
#pragma once

#include "console/ui/canvas.h"

enum { LETTER_GRID_TEXT_SIZE = 25 };

/* It starts zeroed, or with some text. */
typedef struct letter_grid {
    int column, row;
    char text[LETTER_GRID_TEXT_SIZE]; /* Capitals, digits and spaces. */
} letter_grid;

typedef enum grid_event { GRID_NOTHING, GRID_MOVED, GRID_TYPED, GRID_DONE } grid_event;

/* GRID_TYPED means that the text has changed. */
grid_event letter_grid_steer(letter_grid *grid, int dx, int dy, bool pressed);

/* Takes off the last letter. False if there was none. */
bool letter_grid_erase(letter_grid *grid);

/* The text and the letters under it fill the area, which is at least 256x192. */
void letter_grid_draw(const letter_grid *grid, const rgb_canvas *canvas, kvga_rect area);
