/* In place of the GIF reader and writer, in a build without giflib. No writer can be created. */
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/write/gif_writer.h"

static bool fail(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "this build has no GIF support (-Dgif)");
}

bool kv_gif_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    (void)asset, (void)file;
    return fail(error);
}

kv_gif_writer *kv_gif_writer_create(kv_buffer *out, int w, int h, const kvga_palette *palette,
                                    kvga_error *error)
{
    (void)out, (void)w, (void)h, (void)palette;
    fail(error);
    return NULL;
}

bool kv_gif_writer_add(kv_gif_writer *writer, const kv_gif_image *image, kvga_error *error)
{
    (void)writer, (void)image;
    return fail(error);
}

void kv_gif_writer_set_delay(kv_gif_writer *writer, int64_t delay_cs)
{
    (void)writer, (void)delay_cs;
}

void kv_gif_writer_close(kv_gif_writer *writer)
{
    (void)writer;
}
