/* A list of one-line rows, of which one is chosen and some are in sight. */
#pragma once

#include "console/ui/canvas.h"

/* It starts zeroed, but for the count. */
typedef struct scroll_list {
    int count, selected;
} scroll_list;

typedef struct list_row {
    const char *label;
    const char *note; /* At the right end, such as a count or a value. May be NULL. */
    bool dimmed;
} list_row;

typedef struct list_look {
    kvga_rect area;
    text_style style; /* Its colours are not used. */
    /* The row's strings need last only until the next call. */
    list_row (*describe)(void *user, int index);
    void *user;
} list_look;

/* A move stops at an end of the list, and from there goes round to the other if it `wraps`. False
 * if the choice stays where it was. */
bool scroll_list_move(scroll_list *list, int rows, bool wraps);

int scroll_list_row_h(text_style style);

/* The chosen row keeps to the middle, and a long list has a scroll bar. */
void scroll_list_draw(const scroll_list *list, const rgb_canvas *canvas, const list_look *look);
