#include "sdl/host/headless.h"

enum {
    GLANCE_MS = 2,
    SPELL_MS = 250, /* Of patience. */
    WORK_MS = 5,    /* Of CPU time in a spell, which earns another. */
    LONGEST_MS = 5000,
};

void sdl_headless_begin(sdl_headless *self, sdl_program *program, sdl_sound *sound)
{
    const sdl_link *link = program->link;
    *self = (sdl_headless){ program, sound, kv_now_ns(), link->naps, link->updates, true };
}

static bool is_busy(const sdl_headless *self)
{
    const sdl_link *link = self->program->link;
    return sdl_program_has_screen(self->program) && !link_has_new_frame(link) && !link->asleep &&
           link->naps == self->naps && link->updates == self->updates;
}

static bool owes_sound(const sdl_headless *self)
{
    return sdl_program_has_screen(self->program) && sdl_sound_is_awaited(self->program->link);
}

/* Returns whether the condition still holds. */
static bool wait_while(sdl_headless *self, bool (*holds)(const sdl_headless *), int64_t duration_ns)
{
    int64_t deadline_ns = kv_now_ns() + duration_ns;
    while (holds(self) && !sdl_program_needs_attention(self->program)) {
        if (kv_now_ns() >= deadline_ns)
            return true;
        sdl_program_wait(self->program, link_ns_of(GLANCE_MS));
    }
    return false;
}

/* One that is loading may wait for its own sound to play, as Doom does to find its OPL chip. So
 * that is fetched and dropped, for as long as it is silence. */
static bool is_still_loading(sdl_headless *self)
{
    sdl_link *link = self->program->link;
    for (int64_t ns = 0; ns < link_ns_of(LONGEST_MS); ns += LINK_TICK_NS) {
        wait_while(self, owes_sound, link_ns_of(SPELL_MS));
        if (!sdl_sound_is_silent(self->sound, link))
            return true;
        if (!wait_while(self, is_busy, LINK_TICK_NS))
            return false;
        sdl_sound_play(self->sound, link, NULL);
        sdl_sound_ask(self->sound, link, LINK_TICK_NS);
    }
    return true;
}

static bool is_still_working(sdl_headless *self)
{
    for (int ms = 0; ms < LONGEST_MS; ms += SPELL_MS) {
        int64_t cpu_ns = sdl_program_cpu_ns(self->program);
        if (!wait_while(self, is_busy, link_ns_of(SPELL_MS)))
            return false;
        if (sdl_program_cpu_ns(self->program) - cpu_ns < link_ns_of(WORK_MS))
            break;
    }
    return true;
}

void sdl_headless_await_tick(sdl_headless *self)
{
    const sdl_link *link = self->program->link;
    int64_t due_ns = self->tick_ns + LINK_TICK_NS;
    do
        sdl_program_wait(self->program, due_ns - kv_now_ns());
    while (kv_now_ns() < due_ns && !sdl_program_needs_attention(self->program));

    if (!is_busy(self))
        self->is_patient = true;
    else if (self->is_patient && !link->updates)
        self->is_patient = !is_still_loading(self);
    else if (self->is_patient)
        self->is_patient = !is_still_working(self);
    wait_while(self, owes_sound, link_ns_of(SPELL_MS));

    /* Waking takes a moment, which must not add up. */
    self->tick_ns = kv_max64(due_ns, kv_now_ns() - LINK_TICK_NS / 4);
    self->naps = link->naps;
    self->updates = link->updates;
}
