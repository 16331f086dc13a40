/* When a program waits for the display. One that sleeps, or watches the clock, keeps its own time
 * and is left to it. One that does neither is held to a frame a tick. */
#include <sys/resource.h>

#include "sdl/layer/layer.h"

enum {
    SLEEP_NS = 2 * KV_NS_PER_MS, /* Less time off the CPU may be a wait for a lock. */
    WATCHING_READS = 500,        /* Of the clock, in one frame. */
    IDLE_POLLS = 200,            /* In a row, with nothing drawn. */
    DELAY_SLICE_MS = 50,
};

typedef struct moment {
    int64_t wall_ns, cpu_ns;
    long sleeps;
} moment;

/* Since the thread's last whole frame. */
static _Thread_local struct {
    moment start;
    bool napped;
    unsigned polls, clock_reads;
} turn;

static _Thread_local bool is_players_thread;  /* It draws, or reads input. */
static _Thread_local Uint32 longest_delay_ms; /* Since it last did either. */
static _Thread_local bool keeps_own_time, is_prompt;
static atomic_bool has_players_thread;
static atomic_uint turns;

static moment now(void)
{
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return (moment){ kv_now_ns(), kv_thread_cpu_ns(), usage.ru_nvcsw };
}

static void stir(void)
{
    is_players_thread = true;
    has_players_thread = true;
    longest_delay_ms = 0;
    shared->stirs++;
    session_heed_ending();
}

void pace_note_poll(void)
{
    if (++turn.polls % IDLE_POLLS == 0)
        shared->naps++;
    stir();
}

void pace_begin_nap(void)
{
    turn.napped = true;
    turns++;
    shared->naps++;
    shared->asleep = true;
}

void pace_end_nap(void)
{
    shared->asleep = false;
}

unsigned pace_turn(void)
{
    return turns;
}

static void await(const atomic_uint *count)
{
    unsigned frame = shared->frames;
    while ((int)(*count - frame) < 0 && session_is_open() && !session_is_ending())
        session_wait();
}

void pace_before_update(update_kind kind)
{
    if (kind == UPDATE_PART)
        return;
    moment end = now();
    int64_t wall_ns = end.wall_ns - turn.start.wall_ns, cpu_ns = end.cpu_ns - turn.start.cpu_ns;
    bool slept = end.sleeps != turn.start.sleeps && wall_ns - cpu_ns >= SLEEP_NS;
    keeps_own_time =
        turn.start.wall_ns && (turn.napped || slept || turn.clock_reads >= WATCHING_READS);
    is_prompt = wall_ns < link_ns_of(LINK_PROMPT_MS) || shared->is_headless;
    if (kind == UPDATE_SYNCED || (!keeps_own_time && turn.polls))
        await(&shared->frames_taken);
}

/* A program that shows the whole screen after each letter or sprite reads no input in between. */
void pace_after_update(update_kind kind, bool changed_much)
{
    turns++;
    stir();
    if (kind == UPDATE_PART)
        return;
    shared->frames++;
    session_nudge();
    if (session_is_ending())
        sdl.Delay(1);
    /* A slow frame has missed its tick, and to wait for the next would halve the rate. */
    if (!keeps_own_time && is_prompt && (kind == UPDATE_SYNCED || turn.polls || changed_much))
        await(&shared->frames_answered);
    turn = (__typeof__(turn)){ .start = now() };
}

/* A pause of a set length is a sign of life, but a loop of equal delays that neither draws nor
 * reads input is a hang. Once the host has ended, there is nothing to wait for. */
static void delay(Uint32 ms)
{
    if (!ms || !session_is_open() || (has_players_thread && !is_players_thread)) {
        sdl.Delay(ms);
        return;
    }
    bool is_pause = is_players_thread && ms > longest_delay_ms;
    longest_delay_ms = SDL_max(longest_delay_ms, ms);
    pace_begin_nap();
    do {
        Uint32 slice_ms = SDL_min(ms, DELAY_SLICE_MS);
        sdl.Delay(slice_ms);
        ms -= slice_ms;
        shared->stirs += is_pause;
        session_heed_ending();
    } while (ms && !session_is_ending());
    pace_end_nap();
}

static Uint32 get_ticks(void)
{
    turn.clock_reads++;
    return sdl.GetTicks();
}

static Uint64 get_ticks_64(void)
{
    turn.clock_reads++;
    return sdl.GetTicks64();
}

static Uint64 get_counter(void)
{
    turn.clock_reads++;
    return sdl.GetPerformanceCounter();
}

void pace_hook(sdl_functions *hooks)
{
    hooks->Delay = delay;
    hooks->GetTicks = get_ticks;
    hooks->GetTicks64 = get_ticks_64;
    hooks->GetPerformanceCounter = get_counter;
}
