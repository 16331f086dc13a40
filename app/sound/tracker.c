/* MOD, S3M, XM, IT and the rest, through libxmp. It allocates when loading, not when playing. */
#include <stdlib.h>
#include <xmp.h>

#include "app/sound/decode.h"
#include "app/sound/module.h"
#include "os/library.h"

#define SONAME "libxmp.so.4"
#define FUNCTIONS(X)                                                                               \
    X(xmp_, create_context)                                                                        \
    X(xmp_, end_player)                                                                            \
    X(xmp_, free_context)                                                                          \
    X(xmp_, get_module_info)                                                                       \
    X(xmp_, get_player)                                                                            \
    X(xmp_, load_module_from_memory)                                                               \
    X(xmp_, play_buffer)                                                                           \
    X(xmp_, release_module)                                                                        \
    X(xmp_, restart_module)                                                                        \
    X(xmp_, set_position)                                                                          \
    X(xmp_, start_player)

static struct {
    FUNCTIONS(KV_LIBRARY_POINTER)
} xmp;
static kv_library library = { SONAME, FUNCTIONS(KV_LIBRARY_NAME), &xmp };
KV_LIBRARY_NOTE(SONAME);

typedef struct tracker {
    kvga_sound sound;
    xmp_context context;
} tracker;

static int read_tracker(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    xmp_context context = ((tracker *)sound)->context;
    if (cursor->position == 0) {
        xmp.set_position(context, 0); /* A restart alone would keep the last speed. */
        xmp.restart_module(context);
        xmp.play_buffer(context, NULL, 0, 0); /* Drops what it had rendered ahead. */
    }
    cursor->position += count;

    int16_t frames[KV_BLOCK_FRAMES][KV_SIDES];
    int plays = cursor->loop ? 0 : 1;
    if (xmp.play_buffer(context, frames, count * (int)sizeof *frames, plays) != 0)
        return 0;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < KV_SIDES; side++)
            out[i][side] = frames[i][side];
    return count;
}

static void finish_tracker(kvga_sound *sound)
{
    xmp_context context = ((tracker *)sound)->context;
    if (!context)
        return;
    xmp.end_player(context);
    if (xmp.get_player(context, XMP_PLAYER_STATE) != XMP_STATE_UNLOADED)
        xmp.release_module(context);
    xmp.free_context(context);
}

/* libxmp accepts an XM that ends before its samples, and would play silence. */
static bool has_samples(const struct xmp_module *module)
{
    for (int i = 0; i < module->smp; i++)
        if (module->xxs[i].data)
            return true;
    return false;
}

static bool load(tracker *self, const void *data, size_t size, kvga_error *error)
{
    self->context = xmp.create_context();
    if (!self->context)
        return kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
    int status = xmp.load_module_from_memory(self->context, data, (long)size);
    if (status == -XMP_ERROR_FORMAT)
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "not tracker music such as MOD, S3M, XM or IT");
    if (status != 0 || xmp.start_player(self->context, KVGA_MIXER_RATE, 0) != 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the tracker music is damaged");

    struct xmp_module_info info;
    xmp.get_module_info(self->context, &info);
    self->sound.length_ms = info.num_sequences ? info.seq_data[0].duration : 0;
    return has_samples(info.mod) ||
           kv_fail(error, KVGA_ERROR_FORMAT,
                   "the tracker music has no samples; it may be cut short");
}

static kvga_sound *decode_as_it_is(const void *data, size_t size, kvga_error *error)
{
    static const kv_sound_kind kind = { read_tracker, finish_tracker, .one_voice = true };
    tracker *self = kv_sound_create(&kind, sizeof *self, error);
    if (!self)
        return NULL;
    if (load(self, data, size, error))
        return &self->sound;
    kvga_sound_destroy(&self->sound);
    return NULL;
}

/* libxmp too can take a title for the signature of another format. */
static kvga_sound *decode_tracker(const void *data, size_t size, kvga_error *error)
{
    enum { TITLE_SIZE = 20 };
    kvga_sound *sound = decode_as_it_is(data, size, error);
    if (sound || !kv_module_starts_with_title((kv_bytes){ data, size }))
        return sound;
    uint8_t *untitled = kv_allocate(size, 1, error);
    if (!untitled)
        return NULL;
    memcpy(untitled + TITLE_SIZE, (const uint8_t *)data + TITLE_SIZE, size - TITLE_SIZE);
    sound = decode_as_it_is(untitled, size, error);
    free(untitled);
    return sound;
}

static bool load_library(kvga_error *error)
{
    return kv_library_load(&library, error);
}

const kv_sound_decoder kv_tracker_decoder = { load_library, decode_tracker };
