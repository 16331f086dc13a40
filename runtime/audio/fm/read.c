/* Choosing the reader for a file of FM music, and the limits that they all share. */
#include <stdlib.h>

#include "base/error.h"
#include "runtime/audio/fm/midi.h"

enum { COMMON_IMF_RATE = 560, MAX_FRAMES = KVGA_SCORE_MAX_SECONDS * KVGA_MIXER_RATE };

bool kv_tune_is_signed(kv_bytes file)
{
    return kv_is_midi(file) || kv_is_mus(file) || kv_bytes_start_with(file, "DBRAWOPL");
}

static bool read_song(kv_tune *tune, kv_bytes file, const kvga_fm_desc *desc, kvga_error *error)
{
    kv_bytes bank = { desc->instruments, desc->instruments_size };
    if (bank.data && !kv_bank_check(bank, error))
        return false;
    kv_song song = { 0 };
    bool ok = kv_is_mus(file) ? kv_mus_read(&song, file, error) : kv_midi_read(&song, file, error);
    if (ok)
        kv_song_play(&song, bank, tune);
    free(song.events.items);
    return ok;
}

static bool read_any(kv_tune *tune, kv_bytes file, const kvga_fm_desc *desc, kvga_error *error)
{
    if (!kv_tune_is_signed(file))
        return kv_tune_read_imf(tune, file, desc->imf_rate ? desc->imf_rate : COMMON_IMF_RATE,
                                error);
    if (kv_is_midi(file) || kv_is_mus(file))
        return read_song(tune, file, desc, error);
    return kv_tune_read_dro(tune, file, error);
}

bool kv_tune_read(kv_tune *tune, kv_bytes file, const kvga_fm_desc *desc, kvga_error *error)
{
    if (file.size > KVGA_FM_MAX_FILE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "FM music may have at most %d bytes",
                       KVGA_FM_MAX_FILE);
    if (!read_any(tune, file, desc, error))
        return false;
    if (tune->failure == KVGA_ERROR_MEMORY)
        return kv_fail_memory(error);
    if (tune->failure)
        return kv_fail(error, KVGA_ERROR_LIMIT, "the music makes more than %d writes to the chip",
                       KVGA_FM_MAX_WRITES);
    if (tune->frames > MAX_FRAMES)
        return kv_fail(error, KVGA_ERROR_LIMIT, "the music lasts more than %d seconds",
                       KVGA_SCORE_MAX_SECONDS);
    /* However short it is, a loop of it must leave the audio thread time for each write. */
    tune->frames = kv_max64(tune->frames, (int64_t)tune->writes.count + 1);
    return true;
}
