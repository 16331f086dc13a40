/* Every app links this, so it stays apart from the other writers and their libraries. */
#include <stdlib.h>

#include "os/file.h"
#include "runtime/formats/write/still.h"

bool kvga_frame_save(const kvga_frame *frame, const char *path, kvga_error *error)
{
    kv_still still = { 0 };
    kv_buffer png = { 0 };
    bool ok = kv_still_capture(&still, frame, error) && kv_png_encode_still(&png, &still, error)
                  ? kv_file_write(path, png.data, png.size, error)
                  : kv_fail_in(error, "cannot write %s", path);
    free(png.data);
    kv_still_finish(&still);
    return ok;
}
