/* Linked into kmsvga with --wrap, this parts a core's instructions from those of its host. What the
 * core calls back is the host's. */
#include "console/retro/plugin.h"
#include "tests/peers/arm/plane.h"

bool load_counted(plugin *core, const char *path, kvga_error *error) __asm__("__wrap_plugin_load");
bool load_plainly(plugin *core, const char *path, kvga_error *error) __asm__("__real_plugin_load");

static plugin real;

static void run(void)
{
    charge_to(CORE);
    real.run();
    charge_to(PROGRAM);
}

/* Defines set_NAME, which gives the core counted_NAME in place of the host's callback. */
#define CALLBACK(name, type, result, parameters, ...)                                              \
    static type host_##name;                                                                       \
    static result counted_##name parameters                                                        \
    {                                                                                              \
        __attribute__((cleanup(return_to_core))) account payer = PROGRAM;                          \
        charge_to(payer);                                                                          \
        return host_##name(__VA_ARGS__);                                                           \
    }                                                                                              \
    static void set_##name(type callback)                                                          \
    {                                                                                              \
        host_##name = callback;                                                                    \
        real.set_##name(counted_##name);                                                           \
    }

static void return_to_core(const account *payer)
{
    (void)payer;
    charge_to(CORE);
}

CALLBACK(environment, retro_environment_t, bool, (unsigned command, void *data), command, data)
CALLBACK(video_refresh, retro_video_refresh_t, void,
         (const void *pixels, unsigned w, unsigned h, size_t stride), pixels, w, h, stride)
CALLBACK(audio_sample, retro_audio_sample_t, void, (int16_t left, int16_t right), left, right)
CALLBACK(audio_sample_batch, retro_audio_sample_batch_t, size_t,
         (const int16_t *samples, size_t frames), samples, frames)
CALLBACK(input_poll, retro_input_poll_t, void, (void), )
CALLBACK(input_state, retro_input_state_t, int16_t,
         (unsigned port, unsigned device, unsigned index, unsigned id), port, device, index, id)

bool load_counted(plugin *core, const char *path, kvga_error *error)
{
    if (!load_plainly(core, path, error))
        return false;
    real = *core;
    core->run = run;
    core->set_environment = set_environment;
    core->set_video_refresh = set_video_refresh;
    core->set_audio_sample = set_audio_sample;
    core->set_audio_sample_batch = set_audio_sample_batch;
    core->set_input_poll = set_input_poll;
    core->set_input_state = set_input_state;
    return true;
}
