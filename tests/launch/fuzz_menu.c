/* Any bytes are safe as bookmarks, as a line of the fallback font, and as a description. A mark
 * that is put among them reads back, and putting it again changes nothing. */
#include <stdlib.h>

#include "console/launcher/menu/bookmarks.h"
#include "console/ui/canvas.h"
#include "console/ui/unifont.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_bookmarks(kv_bytes file)
{
    bookmarks marks = { 0 };
    kv_buffer_add(&marks.text, file.data, file.size);
    bookmarks_put(&marks, MARK_PLACE, "nes", "nes/A game.zip");
    size_t size = marks.text.size;
    bookmarks_put(&marks, MARK_PLACE, "nes", "nes/A game.zip");
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&marks.text));
    bookmark first;
    if (marks.text.size != size || !bookmarks_next(&lines, &first) ||
        !kv_text_is(first.id, "nes/A game.zip"))
        abort();
    bookmarks_finish(&marks);
}

static void try_lettering(kv_bytes bytes)
{
    enum { W = 120, H = 80 };
    kvga_rgb pixels[W * H];
    char text[256];
    kv_text_copy(text, sizeof text, bytes);
    canvas_paragraph(&(rgb_canvas){ pixels, W, H }, (kvga_rect){ -4, -4, W + 20, H + 20 },
                     bytes.size % 2 ? text_bold(0) : text_small(0), text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const kv_bytes bytes = { data, size };
    try_bookmarks(bytes);
    unifont_parse(bytes, &(unifont_glyph){ 0 });
    try_lettering(bytes);
    return 0;
}
