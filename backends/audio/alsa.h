/* alsa-lib, loaded when a sound card is first wanted. */
#pragma once

#include <alsa/asoundlib.h>

#include "backends/audio/device.h"
#include "os/library.h"

#define KV_ALSA_FUNCTIONS(X)                                                                       \
    X(snd_, ctl_card_info)                                                                         \
    X(snd_, ctl_card_info_get_driver)                                                              \
    X(snd_, ctl_card_info_get_id)                                                                  \
    X(snd_, ctl_card_info_get_name)                                                                \
    X(snd_, ctl_card_info_sizeof)                                                                  \
    X(snd_, ctl_close)                                                                             \
    X(snd_, ctl_elem_read)                                                                         \
    X(snd_, ctl_elem_value_get_byte)                                                               \
    X(snd_, ctl_elem_value_set_device)                                                             \
    X(snd_, ctl_elem_value_set_interface)                                                          \
    X(snd_, ctl_elem_value_set_name)                                                               \
    X(snd_, ctl_elem_value_sizeof)                                                                 \
    X(snd_, ctl_open)                                                                              \
    X(snd_, ctl_pcm_info)                                                                          \
    X(snd_, ctl_pcm_next_device)                                                                   \
    X(snd_, lib_error_set_local)                                                                   \
    X(snd_, mixer_attach)                                                                          \
    X(snd_, mixer_close)                                                                           \
    X(snd_, mixer_elem_next)                                                                       \
    X(snd_, mixer_first_elem)                                                                      \
    X(snd_, mixer_load)                                                                            \
    X(snd_, mixer_open)                                                                            \
    X(snd_, mixer_selem_get_name)                                                                  \
    X(snd_, mixer_selem_get_playback_switch)                                                       \
    X(snd_, mixer_selem_get_playback_volume)                                                       \
    X(snd_, mixer_selem_get_playback_volume_range)                                                 \
    X(snd_, mixer_selem_register)                                                                  \
    X(snd_, mixer_selem_set_playback_dB_all)                                                       \
    X(snd_, mixer_selem_set_playback_switch_all)                                                   \
    X(snd_, pcm_avail_update)                                                                      \
    X(snd_, pcm_close)                                                                             \
    X(snd_, pcm_get_params)                                                                        \
    X(snd_, pcm_info_set_device)                                                                   \
    X(snd_, pcm_info_set_stream)                                                                   \
    X(snd_, pcm_info_sizeof)                                                                       \
    X(snd_, pcm_open)                                                                              \
    X(snd_, pcm_prepare)                                                                           \
    X(snd_, pcm_set_params)                                                                        \
    X(snd_, pcm_start)                                                                             \
    X(snd_, pcm_state)                                                                             \
    X(snd_, pcm_wait)                                                                              \
    X(snd_, pcm_writei)

extern struct kv_alsa {
    KV_ALSA_FUNCTIONS(KV_LIBRARY_POINTER)
} kv_alsa;

/* Fills that table. */
bool kv_alsa_load(kvga_error *error);

/* Stops alsa-lib printing on this thread, and returns the handler for snd_lib_error_set_local to
 * put back. The program may use alsa-lib too, so the process's handler is left alone. */
snd_local_error_handler_t kv_alsa_hush(void);
