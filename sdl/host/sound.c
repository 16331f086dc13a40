#include "sdl/host/sound.h"

#include "app/host.h"

enum { LONGEST_ASK_MS = 100 }; /* After a longer stall, the program's sound has a gap too. */

void sdl_sound_ask(sdl_sound *self, sdl_link *link, int64_t duration_ns)
{
    int rate = kv_max(link->sound_rate, 0);
    self->remainder += kv_min64(duration_ns, link_ns_of(LONGEST_ASK_MS)) * rate;
    int64_t frames = self->remainder / KV_NS_PER_SECOND;
    self->remainder %= KV_NS_PER_SECOND;
    unsigned outstanding = link->sound_wanted - self->read;
    if (!frames || outstanding + frames > LINK_SOUND_FRAMES / 2)
        return;
    link->sound_wanted += (unsigned)frames;
    sem_post(&link->sound_bell);
}

bool sdl_sound_is_awaited(const sdl_link *link)
{
    return link->sound_rate && link->sound_written != link->sound_wanted;
}

bool sdl_sound_is_silent(const sdl_sound *self, const sdl_link *link)
{
    unsigned count = (link->sound_written - self->read) % LINK_SOUND_FRAMES;
    for (unsigned i = 0; i < count; i++) {
        const int16_t *frame = link->sound[(self->read + i) % LINK_SOUND_FRAMES];
        if (frame[0] || frame[1])
            return false;
    }
    return true;
}

static void open_stream(sdl_sound *self, kvga_app *app, int rate)
{
    kvga_error error;
    kvga_stream_destroy(self->stream);
    self->rate = rate;
    self->stream = kvga_stream_create(kvga_app_mixer(app), (kvga_pcm_format){ rate }, &error);
    if (!self->stream)
        kv_log(kv_app_logger(app), KVGA_LOG_WARNING, "no sound: %s", error.message);
}

void sdl_sound_play(sdl_sound *self, const sdl_link *link, kvga_app *app)
{
    int rate = link->sound_rate;
    if (app && rate && rate != self->rate)
        open_stream(self, app, rate);
    unsigned written = link->sound_written;
    if (!app || written - self->read > LINK_SOUND_FRAMES)
        self->read = written;
    while (self->read != written) {
        unsigned start = self->read % LINK_SOUND_FRAMES;
        int frames = kv_min((int)(written - self->read), (int)(LINK_SOUND_FRAMES - start));
        kvga_stream_write(self->stream, link->sound[start], frames);
        self->read += frames;
    }
}

void sdl_sound_finish(sdl_sound *self)
{
    kvga_stream_destroy(self->stream);
}
