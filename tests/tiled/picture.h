/* Pictures for test maps, whose colours are letters. */
#pragma once

#include <kmsvga/palette.h>

/* Index i is the grey i * 0x010101. */
const kvga_palette *grey_palette(void);

/* A PNG file of `w` letters to the row, for the caller to free. */
/* In it, ~ has an alpha of 64 and % one of 192. */
void *letter_picture(const char *letters, int w, size_t *size);
