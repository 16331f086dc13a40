/* A core's shared object, loaded. */
#pragma once

#include <libretro.h>

#include "base/error.h"

#define PLUGIN_FUNCTIONS(X)                                                                        \
    X(api_version)                                                                                 \
    X(get_system_info)                                                                             \
    X(set_environment)                                                                             \
    X(set_video_refresh)                                                                           \
    X(set_audio_sample)                                                                            \
    X(set_audio_sample_batch)                                                                      \
    X(set_input_poll)                                                                              \
    X(set_input_state)                                                                             \
    X(init)                                                                                        \
    X(deinit)                                                                                      \
    X(load_game)                                                                                   \
    X(unload_game)                                                                                 \
    X(get_system_av_info)                                                                          \
    X(set_controller_port_device)                                                                  \
    X(run)                                                                                         \
    X(reset)                                                                                       \
    X(serialize_size)                                                                              \
    X(serialize)                                                                                   \
    X(unserialize)                                                                                 \
    X(get_memory_data)                                                                             \
    X(get_memory_size)

typedef struct plugin {
    char path[PATH_MAX];
    char name[NAME_MAX + 1]; /* Such as "nestopia". */
#define PLUGIN_FIELD(function) __typeof__(retro_##function) *(function);
    PLUGIN_FUNCTIONS(PLUGIN_FIELD)
} plugin;

/* It stays loaded until the program ends: a core may leave threads and exit handlers behind. */
bool plugin_load(plugin *core, const char *path, kvga_error *error);
