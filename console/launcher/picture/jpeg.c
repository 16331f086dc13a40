#include "console/launcher/picture/shrinker.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>

/* A progressive file is held whole while it is decoded, at 3 to 6 bytes for each pixel. */
enum { MOST_MEMORY = 64 << 20, LARGEST_DIVISOR = 8 };

typedef struct jpeg_reading {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr handlers;
    jmp_buf way_out;
    kvga_error *error;
} jpeg_reading;

static void on_error(j_common_ptr decoder)
{
    jpeg_reading *reading = (jpeg_reading *)decoder;
    char message[JMSG_LENGTH_MAX];
    decoder->err->format_message(decoder, message);
    if (decoder->err->msg_code == JERR_NO_BACKING_STORE)
        kv_error_set(reading->error, KVGA_ERROR_LIMIT, "too large for a progressive JPEG");
    else
        kv_error_set(reading->error, KVGA_ERROR_FORMAT, "not a valid JPEG: %s", message);
    longjmp(reading->way_out, 1);
}

static void on_warning(j_common_ptr decoder)
{
    (void)decoder;
}

/* The decoder can skip the detail that would be averaged away. */
static unsigned divisor_for(const picture_shrinker *shrinker, int w, int h)
{
    int most = kv_min(w / shrinker->fitted_w, h / shrinker->fitted_h), divisor = LARGEST_DIVISOR;
    while (divisor > 1 && divisor > most)
        divisor /= 2;
    return (unsigned)divisor;
}

static bool read_rows(picture_shrinker *shrinker, j_decompress_ptr decoder, FILE *file,
                      kvga_error *error)
{
    jpeg_create_decompress(decoder);
    decoder->mem->max_memory_to_use = MOST_MEMORY;
    jpeg_stdio_src(decoder, file);
    jpeg_read_header(decoder, TRUE);
    int w = (int)decoder->image_width, h = (int)decoder->image_height;
    if (!shrinker_plan(shrinker, w, h, error))
        return false;
    decoder->scale_denom = divisor_for(shrinker, w, h);
    decoder->out_color_space = JCS_EXT_BGRA;
    jpeg_start_decompress(decoder);
    if (!shrinker_start(shrinker, (int)decoder->output_width, (int)decoder->output_height, error))
        return false;
    for (int y = 0; y < (int)decoder->output_height; y++) {
        jpeg_read_scanlines(decoder, &(JSAMPROW){ (JSAMPROW)shrinker->row }, 1);
        shrinker_add_row(shrinker, y, 0, 1);
    }
    return true;
}

static bool try_rows(picture_shrinker *shrinker, jpeg_reading *reading, FILE *file)
{
    if (setjmp(reading->way_out))
        return false;
    return read_rows(shrinker, &reading->decoder, file, reading->error);
}

bool shrink_jpeg(picture_shrinker *self, FILE *file, kvga_error *error)
{
    jpeg_reading reading = { .error = error };
    reading.decoder.err = jpeg_std_error(&reading.handlers);
    reading.handlers.error_exit = on_error;
    reading.handlers.output_message = on_warning;
    bool ok = try_rows(self, &reading, file);
    jpeg_destroy_decompress(&reading.decoder);
    return ok;
}
