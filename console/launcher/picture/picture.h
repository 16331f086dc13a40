/* A game's picture, made to fit its place. Any thread may load one. */
#pragma once

#include "console/ui/canvas.h"

/* Makes a canvas in the picture's shape, as large as fits in w by h. PNG and JPEG are shrunk as
 * they are read, so a large one takes little memory. The error names the file. */
bool picture_load(rgb_canvas *picture, const char *path, int w, int h, kvga_error *error);
