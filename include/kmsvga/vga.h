/* The virtual VGA: 256 KB in four planes, pages, scrolling, a split screen and the palette DAC. */
#ifndef KMSVGA_VGA_H
#define KMSVGA_VGA_H

#include <kmsvga/error.h>
#include <kmsvga/frame.h>
#include <kmsvga/surface.h>

KVGA_BEGIN_API

typedef struct kvga_vga kvga_vga;

enum { KVGA_VGA_MAX_SIZE = 1024 }; /* The most pixels that the registers can show, each way. */
enum { KVGA_VGA_MAX_VIRTUAL_W = 2040, KVGA_VGA_MAX_CELL_HEIGHT = 32 };

/* Sizes are in pixels. Zeroed fields are defaults: all zero is 320x200 with four pages. */
typedef struct kvga_mode {
    int w, h;                 /* The screen. The width is a multiple of 4. */
    int virtual_w, virtual_h; /* A page, where it is larger than the screen and scrolls. */
    int split_rows;           /* Rows kept at the start of memory for a split screen. */
    bool chained;             /* Mode 13h's addressing, with its one page. */
    kvga_fixed aspect;        /* The screen's width over its height, as shown. Default: 4:3. */
    uintptr_t reserved[5];
} kvga_mode;

/* A VGA in the default mode, to be freed with kvga_vga_destroy. It fails only for lack of memory.
 * An app has its own: see kvga_app_vga. */
kvga_vga *kvga_vga_create(kvga_error *error);

/* Accepts NULL. */
void kvga_vga_destroy(kvga_vga *vga);

/* Clears memory, restores the default palette, drops the raster list and shows page 0. A mode that
 * does not fit in 256 KB (64 KB if chained) fails and changes nothing. NULL is the default mode. */
bool kvga_vga_set_mode(kvga_vga *vga, const kvga_mode *mode, kvga_error *error);

/* Sets a standard mode as INT 10h does, with its palette and this library's font: 0 to 3 and 7 are
 * text, 4 to 6 CGA, 0x0d, 0x0e and 0x10 to 0x12 planar, and 0x13 has 256 colours. Add 0x80 to keep
 * what is in memory. Any other number fails and changes nothing. Only 0x13 has pages that are
 * surfaces: draw in the others with ports.h or text_mode.h. */
bool kvga_vga_set_bios_mode(kvga_vga *vga, int number, kvga_error *error);

/* The size of the picture that the registers give now, at (0, 0). Where they, or changes made in
 * mid-frame, cut through the mode's rows, it has a row for each part: 400 in place of 200. */
kvga_rect kvga_vga_screen(const kvga_vga *vga);

/* Pages are those of the last mode that was set, whatever has been written to the ports since. */
int kvga_vga_page_count(const kvga_vga *vga);

/* A page, counted from 0; an empty surface if there is no such page. The pixels are the VGA's. */
kvga_surface kvga_vga_page(kvga_vga *vga, int page);

/* The page that the next flip shows. */
kvga_surface kvga_vga_back_page(kvga_vga *vga);

/* Shows the back page from the next retrace on; the page after it becomes the back page. */
void kvga_vga_flip(kvga_vga *vga);

/* These do nothing if there is no such page. The page after the shown one is the back page. */
void kvga_vga_show_page(kvga_vga *vga, int page);
void kvga_vga_copy_page(kvga_vga *vga, int to, int from);

/* Puts this pixel of the shown page at the screen's top left corner. It lasts across flips.
 * Past the page's edges the screen shows what lies next in memory, as on the hardware. It does
 * nothing in a mode with no pages. */
void kvga_vga_set_scroll(kvga_vga *vga, int x, int y);

/* From `row` down, the screen shows the split page, which does not scroll. A row past the bottom
 * of the screen turns the split off. A mode with split_rows starts with those rows shown. */
void kvga_vga_set_split(kvga_vga *vga, int row);

/* The mode's split_rows, as wide as the screen; an empty surface if it has none. */
kvga_surface kvga_vga_split_page(kvga_vga *vga);

/* Sets the scan lines that a row takes, from 1 to KVGA_VGA_MAX_CELL_HEIGHT. A mode starts with 2 if
 * it has up to 300 rows, and otherwise 1. The screen's height changes, and the pages do not: 4
 * makes 320x200 show 100 rows. */
void kvga_vga_set_cell_height(kvga_vga *vga, int scan_lines);

/* The DAC itself: what is written here shows in the next frame. */
kvga_palette *kvga_vga_palette(kvga_vga *vga);

/* The colour round the picture, where the display has room for one. */
void kvga_vga_set_border(kvga_vga *vga, uint8_t color);

/* The changes are read at each frame, so they must last until another list, or an empty one, is
 * set. They do not alter the VGA's registers or its DAC. */
void kvga_vga_set_raster(kvga_vga *vga, kvga_raster raster);
kvga_raster kvga_vga_raster(const kvga_vga *vga);

/* Ends the frame: fetches the picture into `picture`, which has the size of kvga_vga_screen. The
 * result describes those pixels, and colours that last until the VGA is next used. A picture that
 * is less high gets the first scan line of each of the mode's rows. */
kvga_frame kvga_vga_scan(kvga_vga *vga, const kvga_surface *picture);

/* Has `retrace` called when a program's polling of port 3DA brings the beam into vertical retrace.
 * An app sets this on its own VGA, to end the tick there. */
void kvga_vga_on_retrace(kvga_vga *vga, void (*retrace)(void *user), void *user);

/* The logger is warned once of each kind of register state that the VGA cannot show. A new VGA has
 * none, and an app's VGA has the app's. */
void kvga_vga_set_logger(kvga_vga *vga, kvga_logger logger);

KVGA_END_API

#endif
