#include "runtime/formats/write/gif_writer.h"

#include <gif_lib.h>
#include <stdlib.h>

#include "runtime/formats/color/color.h"

struct kv_gif_writer {
    GifFileType *gif;
    kv_buffer *out;
    kvga_palette palette;
    size_t delay_offset; /* Of the last image's delay, in `out`. */
};

typedef struct color_table {
    GifColorType colors[KVGA_COLORS];
    ColorMapObject map;
} color_table;

static const ColorMapObject *fill_table(color_table *table, const kvga_palette *palette)
{
    for (int i = 0; i < KVGA_COLORS; i++) {
        kvga_rgb color = palette->colors[i];
        table->colors[i] =
            (GifColorType){ kv_channel(color, 0), kv_channel(color, 1), kv_channel(color, 2) };
    }
    table->map =
        (ColorMapObject){ .ColorCount = KVGA_COLORS, .BitsPerPixel = 8, .Colors = table->colors };
    return &table->map;
}

static int on_write(GifFileType *gif, const GifByteType *data, int size)
{
    kv_buffer *out = gif->UserData;
    kv_buffer_add(out, data, (size_t)size);
    return out->failed ? 0 : size;
}

/* Writing to memory can fail in no other way. */
static bool fail(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_MEMORY, "out of memory for a GIF");
}

static bool put_header(GifFileType *gif, int w, int h, const kvga_palette *palette)
{
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = { 1, 0, 0 };
    color_table table;
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, w, h, 8, 0, fill_table(&table, palette)) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, sizeof application - 1, application) &&
           EGifPutExtensionBlock(gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif);
}

kv_gif_writer *kv_gif_writer_create(kv_buffer *out, int w, int h, const kvga_palette *palette,
                                    kvga_error *error)
{
    kv_gif_writer *writer = kv_allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    *writer = (kv_gif_writer){ EGifOpen(out, on_write, NULL), out, *palette };
    if (writer->gif && put_header(writer->gif, w, h, palette))
        return writer;
    kv_gif_writer_close(writer);
    fail(error);
    return NULL;
}

static bool put_control(kv_gif_writer *writer, const kv_gif_image *image)
{
    enum { DELAY_OFFSET = 4 }; /* After the introducer, the label, the size and the flags. */
    GraphicsControlBlock control = {
        .DisposalMode = image->erased ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .TransparentColor = image->keyed ? image->surface.key : NO_TRANSPARENT_COLOR,
    };
    GifByteType block[4];
    EGifGCBToExtension(&control, block);
    writer->delay_offset = writer->out->size + DELAY_OFFSET;
    return EGifPutExtension(writer->gif, GRAPHICS_EXT_FUNC_CODE, sizeof block, block);
}

bool kv_gif_writer_add(kv_gif_writer *writer, const kv_gif_image *image, kvga_error *error)
{
    const kvga_surface *surface = &image->surface;
    color_table table;
    bool own_table = memcmp(image->palette, &writer->palette, sizeof(kvga_palette)) != 0;

    /* giflib 5.2 would leak the last image's table if this one has none. */
    GifFreeMapObject(writer->gif->Image.ColorMap);
    writer->gif->Image.ColorMap = NULL;
    bool ok = put_control(writer, image) &&
              EGifPutImageDesc(writer->gif, image->x, image->y, surface->w, surface->h, false,
                               own_table ? fill_table(&table, image->palette) : NULL);

    /* giflib masks a row in place, and the surface may be read-only. */
    uint8_t row[KVGA_ASSET_MAX_SIZE];
    for (int y = 0; ok && y < surface->h; y++)
        ok = EGifPutLine(writer->gif, memcpy(row, kvga_surface_row(surface, y), surface->w),
                         surface->w);
    return (ok && !writer->out->failed) || fail(error);
}

void kv_gif_writer_set_delay(kv_gif_writer *writer, int64_t delay_cs)
{
    if (writer->out->failed)
        return;
    int delay = kv_clamp(delay_cs, KV_GIF_SHORTEST_DELAY_CS, KV_GIF_LONGEST_DELAY_CS);
    writer->out->data[writer->delay_offset] = (uint8_t)delay;
    writer->out->data[writer->delay_offset + 1] = (uint8_t)(delay >> 8);
}

void kv_gif_writer_close(kv_gif_writer *writer)
{
    if (writer)
        EGifCloseFile(writer->gif, NULL);
    free(writer);
}
