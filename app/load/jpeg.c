#include "app/load/jpeg.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>

#include "os/library.h"

#if JPEG_LIB_VERSION >= 80
#define SONAME "libjpeg.so.8"
#else
#define SONAME "libjpeg.so.62"
#endif
#define FUNCTIONS(X)                                                                               \
    X(jpeg_, CreateDecompress)                                                                     \
    X(jpeg_, destroy_decompress)                                                                   \
    X(jpeg_, read_header)                                                                          \
    X(jpeg_, read_scanlines)                                                                       \
    X(jpeg_, start_decompress)                                                                     \
    X(jpeg_, std_error)                                                                            \
    X(jpeg_, stdio_src)

static struct {
    FUNCTIONS(KV_LIBRARY_POINTER)
} jpeg;
static kv_library library = { SONAME, FUNCTIONS(KV_LIBRARY_NAME), &jpeg };
KV_LIBRARY_NOTE(SONAME);

/* A progressive file is held whole while it is decoded, at 3 to 6 bytes for each pixel. */
enum { MOST_MEMORY = 64 << 20 };

typedef struct jpeg_reading {
    struct jpeg_decompress_struct decoder;
    struct jpeg_error_mgr handlers;
    jmp_buf way_out;
    const kv_jpeg_taker *taker;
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

/* To libjpeg, lost pixels are worth only a warning. */
static void on_message(j_common_ptr decoder, int level)
{
    (void)level;
    int code = decoder->err->msg_code;
    bool damaged = code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
                   code == JWRN_MUST_RESYNC;
    if (damaged && !((jpeg_reading *)decoder)->taker->accepts_damage)
        on_error(decoder);
}

static bool read_rows(j_decompress_ptr decoder, FILE *file, const kv_jpeg_taker *taker,
                      kvga_error *error)
{
    jpeg.CreateDecompress(decoder, JPEG_LIB_VERSION, sizeof *decoder);
    decoder->mem->max_memory_to_use = MOST_MEMORY;
    jpeg.stdio_src(decoder, file);
    jpeg.read_header(decoder, TRUE);
    decoder->scale_denom =
        taker->plan(taker->user, (int)decoder->image_width, (int)decoder->image_height, error);
    if (decoder->scale_denom == 0)
        return false;
    decoder->out_color_space = JCS_EXT_BGRA;
    jpeg.start_decompress(decoder);
    int w = (int)decoder->output_width, h = (int)decoder->output_height;
    if (taker->start && !taker->start(taker->user, w, h, error))
        return false;
    kvga_argb *row = decoder->mem->alloc_large((j_common_ptr)decoder, JPOOL_IMAGE, w * sizeof *row);
    for (int y = 0; y < h; y++) {
        jpeg.read_scanlines(decoder, &(JSAMPROW){ (JSAMPROW)row }, 1);
        taker->take_row(taker->user, y, row, w);
    }
    return true;
}

static bool try_rows(jpeg_reading *reading, FILE *file)
{
    if (setjmp(reading->way_out))
        return false;
    return read_rows(&reading->decoder, file, reading->taker, reading->error);
}

bool kv_jpeg_read(FILE *file, const kv_jpeg_taker *taker, kvga_error *error)
{
    if (!kv_library_load(&library, error))
        return false;
    jpeg_reading reading = { .taker = taker, .error = error };
    reading.decoder.err = jpeg.std_error(&reading.handlers);
    reading.handlers.error_exit = on_error;
    reading.handlers.emit_message = on_message;
    bool ok = try_rows(&reading, file);
    jpeg.destroy_decompress(&reading.decoder);
    return ok;
}
