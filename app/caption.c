#include "app/caption.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/file.h"

enum { LOOK_TICKS = 10 };

void kv_caption_mark(kv_caption *caption, kvga_frame *frame)
{
    if (caption->path && --caption->ticks_to_look <= 0) {
        char *text = kv_file_text("%s", caption->path);
        snprintf(caption->text, sizeof caption->text, "%s", text ? text : "");
        free(text);
        caption->ticks_to_look = LOOK_TICKS;
    }
    if (caption->text[0])
        kv_overlay_frame(&caption->copy, frame, caption->text);
}
