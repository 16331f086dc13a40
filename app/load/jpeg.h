/* JPEG pictures, a row at a time. libjpeg is loaded on first use. */
#pragma once

#include <kmsvga/asset.h>

#include <stdio.h>

#include "base/error.h"

typedef struct kv_jpeg_taker {
    void *user;
    /* Is told the size that is stored. Returns 1, 2, 4 or 8 to divide it by, or 0 with an error. */
    int (*plan)(void *user, int w, int h, kvga_error *error);
    /* Is told the size that will come. It may be NULL. */
    bool (*start)(void *user, int w, int h, kvga_error *error);
    /* The rows come from the top down. */
    void (*take_row)(void *user, int y, const kvga_argb *row, int w);
    bool accepts_damage; /* What is missing or damaged is guessed. By default it is an error. */
} kv_jpeg_taker;

bool kv_jpeg_read(FILE *file, const kv_jpeg_taker *taker, kvga_error *error);
