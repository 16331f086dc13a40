/* GIFs, with each frame as it is seen: drawn over what the frames before it left. One pass finds
 * what the frames need, without inflating them, and a second draws them. */
#include <gif_lib.h>
#include <stdlib.h>

#include "runtime/formats/read/decoder.h"

enum {
    SHORTEST_DELAY_CS = 2,
    USUAL_DELAY_CS = 10
}; /* Browsers slow shorter delays to the usual. */

typedef struct gif_reader {
    GifFileType *gif;
    kv_bytes rest;
    bool truncated;
    GraphicsControlBlock control; /* Of the frame that has been reached. */
    kvga_error *error;
} gif_reader;

typedef struct gif_survey {
    int count, w, h;
    kvga_rect first_area;
    kvga_palette palette; /* The first frame's. */
    int color_count, clear_index, background;
    bool palettes_differ, clear_indices_differ;
    bool uncovers; /* What is behind the picture may show. */
} gif_survey;

static int on_read(GifFileType *gif, GifByteType *out, int size)
{
    gif_reader *reader = gif->UserData;
    kv_bytes taken = kv_bytes_first(reader->rest, (size_t)size);
    memcpy(out, taken.data, taken.size);
    reader->rest = kv_bytes_after(reader->rest, taken.size);
    reader->truncated |= taken.size < (size_t)size;
    return (int)taken.size;
}

static bool fail(const gif_reader *reader, int code)
{
    const char *cause = reader->truncated ? "it is truncated" : GifErrorString(code);
    return kv_fail_format(reader->error, "not a valid GIF: %s", cause ? cause : "it is damaged");
}

static bool check(const gif_reader *reader, int result)
{
    return result == GIF_OK || fail(reader, reader->gif->Error);
}

static bool open_reader(gif_reader *reader, kv_bytes file, kvga_error *error)
{
    *reader = (gif_reader){ .rest = file, .error = error };
    int code = 0;
    reader->gif = DGifOpen(reader, on_read, &code);
    return reader->gif || fail(reader, code);
}

static bool read_extension(gif_reader *reader)
{
    int kind;
    GifByteType *block;
    if (!check(reader, DGifGetExtension(reader->gif, &kind, &block)))
        return false;
    if (kind == GRAPHICS_EXT_FUNC_CODE && block)
        DGifExtensionToGCB(block[0], block + 1, &reader->control);
    while (block) {
        if (!check(reader, DGifGetExtensionNext(reader->gif, &block)))
            return false;
    }
    return true;
}

/* Moves to the pixels of the next frame, or sets `ended`. */
static bool next_frame(gif_reader *reader, bool *ended)
{
    reader->control = (GraphicsControlBlock){ .TransparentColor = NO_TRANSPARENT_COLOR };
    for (;;) {
        GifRecordType type;
        if (!check(reader, DGifGetRecordType(reader->gif, &type)))
            return false;
        *ended = type == TERMINATE_RECORD_TYPE;
        if (*ended)
            return true;
        if (type == IMAGE_DESC_RECORD_TYPE)
            return check(reader, DGifGetImageHeader(reader->gif));
        if (!read_extension(reader))
            return false;
    }
}

static kvga_rect frame_area(const GifFileType *gif)
{
    return (kvga_rect){ gif->Image.Left, gif->Image.Top, gif->Image.Width, gif->Image.Height };
}

static int read_palette(kvga_palette *palette, const GifFileType *gif)
{
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    int count = map ? map->ColorCount : 0;
    *palette = (kvga_palette){ 0 };
    for (int i = 0; i < count; i++)
        palette->colors[i] =
            kvga_rgb_from_8bit(map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue);
    return count;
}

static bool skip_pixels(gif_reader *reader)
{
    int code_size;
    GifByteType *block;
    bool ok = check(reader, DGifGetCode(reader->gif, &code_size, &block));
    while (ok && block)
        ok = check(reader, DGifGetCodeNext(reader->gif, &block));
    return ok;
}

static void survey_frame(gif_survey *survey, const gif_reader *reader)
{
    kvga_rect area = frame_area(reader->gif);
    kvga_palette palette;
    int color_count = read_palette(&palette, reader->gif);
    int clear_index = reader->control.TransparentColor;
    if (survey->count++ == 0) {
        survey->first_area = area;
        survey->palette = palette;
        survey->color_count = color_count;
        survey->clear_index = clear_index;
        survey->uncovers = clear_index >= 0 || reader->control.DisposalMode == DISPOSE_PREVIOUS;
    }
    survey->w = kv_max(survey->w, area.x + area.w);
    survey->h = kv_max(survey->h, area.y + area.h);
    survey->color_count = kv_max(survey->color_count, color_count);
    survey->palettes_differ |= memcmp(&palette, &survey->palette, sizeof palette) != 0;
    survey->clear_indices_differ |= clear_index != survey->clear_index;
    survey->uncovers |= reader->control.DisposalMode == DISPOSE_BACKGROUND;
}

static bool survey_frames(gif_survey *survey, gif_reader *reader)
{
    const GifFileType *gif = reader->gif;
    *survey =
        (gif_survey){ .w = gif->SWidth, .h = gif->SHeight, .background = gif->SBackGroundColor };
    for (bool ended; survey->count <= KVGA_ASSET_MAX_COUNT;) {
        if (!next_frame(reader, &ended))
            return false;
        if (ended)
            break;
        survey_frame(survey, reader);
        if (!skip_pixels(reader))
            return false;
    }
    survey->uncovers |= survey->first_area.w < survey->w || survey->first_area.h < survey->h;
    return survey->count > 0 || kv_fail_format(reader->error, "the GIF has no pictures");
}

/* The frames keep their indices if they share a palette and, where need be, an index for what is
 * behind them. That is the background's in a GIF with no transparency. */
static bool prepare(kvga_asset *asset, gif_survey *survey, kvga_error *error)
{
    bool has_clear = survey->uncovers && (survey->clear_index >= 0 || survey->clear_indices_differ);
    if (has_clear)
        survey->background =
            survey->clear_indices_differ ? survey->color_count : survey->clear_index;
    bool indexed = !survey->palettes_differ && survey->background < KVGA_COLORS;
    if (!kv_asset_add_pictures(asset, survey->count, survey->w, survey->h,
                               indexed ? KV_INDEXED : KV_TRUE_COLOR, error))
        return false;
    if (indexed) {
        asset->palette = survey->palette;
        asset->color_count = survey->color_count;
        asset->transparency[survey->background] = has_clear ? KV_CLEAR_ENTRY : 0;
    }
    if (survey->count == 1)
        return true;
    asset->delays_ms = kv_allocate(survey->count, sizeof(int), error);
    return asset->delays_ms != NULL;
}

static size_t offset_of(const kvga_asset *asset, int frame, int x, int y)
{
    const kvga_surface *canvas = asset->pictures;
    return ((size_t)frame * canvas->h + y) * canvas->w + x;
}

static void erase(kvga_asset *asset, int frame, kvga_rect area, int background)
{
    for (int y = area.y; y < area.y + area.h; y++) {
        size_t start = offset_of(asset, frame, area.x, y);
        if (asset->true_colors)
            memset(asset->true_colors + start, 0, area.w * sizeof(kvga_argb));
        else
            memset(asset->pixels + start, background, area.w);
    }
}

static void copy_to_next(kvga_asset *asset, int frame)
{
    size_t from = offset_of(asset, frame, 0, 0), to = offset_of(asset, frame + 1, 0, 0);
    if (asset->true_colors)
        memcpy(asset->true_colors + to, asset->true_colors + from, (to - from) * sizeof(kvga_argb));
    else
        memcpy(asset->pixels + to, asset->pixels + from, to - from);
}

static bool draw_row(kvga_asset *asset, gif_reader *reader, size_t start,
                     const kvga_palette *palette)
{
    uint8_t row[KVGA_ASSET_MAX_SIZE];
    int w = reader->gif->Image.Width, clear = reader->control.TransparentColor;
    if (!asset->true_colors && clear == NO_TRANSPARENT_COLOR)
        return check(reader, DGifGetLine(reader->gif, asset->pixels + start, w));
    if (!check(reader, DGifGetLine(reader->gif, row, w)))
        return false;
    for (int x = 0; x < w; x++) {
        if (row[x] != clear && asset->true_colors)
            asset->true_colors[start + x] = KV_OPAQUE | palette->colors[row[x]];
        else if (row[x] != clear)
            asset->pixels[start + x] = row[x];
    }
    return true;
}

static bool draw_frame(kvga_asset *asset, gif_reader *reader, int frame)
{
    static const struct row_pass {
        int first, step;
    } in_order[] = { { 0, 1 }, { 0 } },
      interlaced[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0 } };

    kvga_rect area = frame_area(reader->gif);
    if (area.w == 0 || area.h == 0)
        return skip_pixels(reader);
    kvga_palette palette;
    read_palette(&palette, reader->gif);
    const struct row_pass *pass = reader->gif->Image.Interlace ? interlaced : in_order;
    for (; pass->step; pass++) {
        for (int y = pass->first; y < area.h; y += pass->step) {
            if (!draw_row(asset, reader, offset_of(asset, frame, area.x, area.y + y), &palette))
                return false;
        }
    }
    return true;
}

static bool draw_frames(kvga_asset *asset, gif_reader *reader, const gif_survey *survey)
{
    if (survey->uncovers)
        erase(asset, 0, (kvga_rect){ 0, 0, survey->w, survey->h }, survey->background);
    for (int frame = 0; frame < asset->count; frame++) {
        bool ended, has_next = frame + 1 < asset->count;
        if (!next_frame(reader, &ended))
            return false;
        int disposal = reader->control.DisposalMode, delay = reader->control.DelayTime;
        if (asset->delays_ms)
            asset->delays_ms[frame] = 10 * (delay < SHORTEST_DELAY_CS ? USUAL_DELAY_CS : delay);

        if (has_next && disposal == DISPOSE_PREVIOUS)
            copy_to_next(asset, frame);
        if (!draw_frame(asset, reader, frame))
            return false;
        if (has_next && disposal != DISPOSE_PREVIOUS)
            copy_to_next(asset, frame);
        if (has_next && disposal == DISPOSE_BACKGROUND)
            erase(asset, frame + 1, frame_area(reader->gif), survey->background);
    }
    return true;
}

bool kv_gif_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    gif_reader reader;
    gif_survey survey;
    bool ok = open_reader(&reader, file, error) && survey_frames(&survey, &reader);
    DGifCloseFile(reader.gif, NULL);
    if (!ok || !prepare(asset, &survey, error))
        return false;

    ok = open_reader(&reader, file, error) && draw_frames(asset, &reader, &survey);
    DGifCloseFile(reader.gif, NULL);
    return ok;
}
