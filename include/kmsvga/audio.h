/* Sound: tones, scores, sound files, tracker music and a PCM stream, mixed on a thread of its own.
 *
 *     static const kvga_tone laser = { .hz = 1400, .end_hz = 200, .decay_ms = 150 };
 *     kvga_mixer *mixer = kvga_app_mixer(app);
 *     kvga_sound *tune = kvga_sound_from_score("T140 L8 1: cege 2: @triangle O2 c2", &error);
 *
 *     kvga_mixer_play_music(mixer, tune, &(kvga_play_desc){ .loop = true });
 *     kvga_mixer_play_tone(mixer, &laser, &(kvga_play_desc){ .pan = -50 });
 *     kvga_mixer_pause(mixer, KVGA_VOICE_MUSIC, true);
 *
 * Playing never fails or waits. A NULL mixer or sound is silent, and a number out of range is
 * clamped. Make all calls from one thread, kvga_mixer_render aside. */
#ifndef KMSVGA_AUDIO_H
#define KMSVGA_AUDIO_H

#include <kmsvga/app.h>

KVGA_BEGIN_API

enum {
    KVGA_MIXER_RATE = 48000, /* Frames a second. A frame is two int16_t: left, then right. */
    KVGA_MIXER_VOICES = 32,  /* Besides the music, the stream and the PC's two. */
};

/* Past these, making a sound fails with KVGA_ERROR_LIMIT. */
enum {
    KVGA_SOUND_MAX_FILE = 256 << 20,    /* Bytes. */
    KVGA_SOUND_MAX_SAMPLES = 128 << 20, /* Decoded, in all channels: 23 minutes of 48 kHz stereo. */
    KVGA_SOUND_MIN_RATE = 1000,         /* Frames a second. */
    KVGA_SOUND_MAX_RATE = 4 << 20,
    KVGA_SCORE_MAX_CHANNELS = 8,
    KVGA_SCORE_MAX_NOTES = 100000, /* With the repeats written out. */
    KVGA_SCORE_MAX_DEPTH = 8,      /* Of repeats within repeats. */
    KVGA_SCORE_MAX_SECONDS = 3600, /* Of FM music too. */
    KVGA_FM_MAX_FILE = 16 << 20,
    KVGA_FM_MAX_EVENTS = 1 << 20, /* Of MIDI or MUS. */
    KVGA_FM_MAX_WRITES = 4 << 20, /* To the chip's registers. */
};

typedef enum kvga_wave {
    KVGA_WAVE_SQUARE,
    KVGA_WAVE_TRIANGLE,
    KVGA_WAVE_SAW,
    KVGA_WAVE_NOISE, /* It rumbles at 50 Hz and hisses at 3000. */
} kvga_wave;

enum { KVGA_TONE_STEPS = 4 };

/* An effect that needs no file. Zeroed fields are defaults, and times are at most a minute.
 * With `kvga_exactly(0)` as its volume, pitch or length, it is silent. */
typedef struct kvga_tone {
    kvga_wave wave;
    int duty;   /* Percent of a square's cycle that is high. Default 50; 12 and 25 are thinner. */
    int volume; /* Percent, up to 400. Default 100, where a square is an eighth of full scale. */
    int hz;     /* Default 440. */
    int end_hz; /* The pitch slides to this over the tone's length. Default: no slide. */

    int length_ms;  /* Until the release. Default: the attack and decay, or 100 with no decay. */
    int attack_ms;  /* From silence to the full level. */
    int decay_ms;   /* From there to the sustain level. Default: it stays at the full level. */
    int sustain;    /* Percent of the full level. */
    int release_ms; /* To silence, after the length. */

    /* An arpeggio: semitones above the pitch, in turn and over again. Zeroes at the end are not
     * steps, so { 0, 4, 7 } is a major chord. */
    int8_t steps[KVGA_TONE_STEPS];
    int step_ms; /* Default 50. */

    int vibrato_cents; /* How far the pitch swings each way, six times a second. */
    uintptr_t reserved[4];
} kvga_tone;

/* Samples, a score, tracker or FM music, or a callback. Each can be an effect or the music. */
typedef struct kvga_sound kvga_sound;

/* Each of these makes a sound, to be freed with kvga_sound_destroy, and keeps none of its
 * arguments. */

/* Compiles a score in the manner of QBasic's PLAY; docs/sound.md has the language. An error names
 * the line and the column. */
kvga_sound *kvga_sound_from_score(const char *text, kvga_error *error);

typedef struct kvga_pcm_format {
    int rate;     /* Frames a second. Default: KVGA_MIXER_RATE. */
    int channels; /* 1, or 2 interleaved. Default 2. */
    uintptr_t reserved[4];
} kvga_pcm_format;

kvga_sound *kvga_sound_from_pcm(const int16_t *samples, size_t frames, kvga_pcm_format format,
                                kvga_error *error);

/* The same from unsigned bytes, with silence at 128, as a Sound Blaster took them. */
kvga_sound *kvga_sound_from_pcm8(const uint8_t *samples, size_t frames, kvga_pcm_format format,
                                 kvga_error *error);

/* A sound file (WAV, VOC, Ogg, FLAC and more), which is decoded whole, tracker music (MOD, S3M, XM,
 * IT and more) or FM music (MIDI, MUS, DRO). The content tells which, but IMF music is known by a
 * name that ends in .imf or .wlf. Tracker and FM music play on one voice at a time. The first file
 * that needs libsndfile, libxmp or libadplug loads it, or fails. A file may mark a part to loop. */
kvga_sound *kvga_sound_load(const char *path, kvga_error *error);
kvga_sound *kvga_sound_decode(const void *data, size_t size, kvga_error *error);

/* Zeroed fields are defaults. */
typedef struct kvga_fm_desc {
    /* For MIDI and MUS: a WAD's GENMIDI lump, or an OP2 file. Default: our own instruments. */
    const void *instruments;
    size_t instruments_size;
    int imf_rate; /* Steps a second. Default 560; Wolfenstein 3-D has 700, Duke Nukem II 280. */
    uintptr_t reserved[4];
} kvga_fm_desc;

/* MIDI, Doom's MUS or DOSBox's DRO, played on an OPL3 chip of its own. Data with none of their
 * signatures is taken as IMF. `desc` may be NULL. It fails if libadplug cannot be loaded. */
kvga_sound *kvga_sound_from_fm(const void *data, size_t size, const kvga_fm_desc *desc,
                               kvga_error *error);

typedef struct kvga_source_desc {
    /* Makes the next frames, and returns how many; fewer than were asked for end the voice. It runs
     * on the audio thread, so it must not wait long, or call kmsvga. */
    size_t (*fill)(void *user, int16_t *samples, size_t frames);
    /* May be NULL. It runs on the game's thread as the sound is freed, after the last `fill`. That
     * can be within any later call of the mixer, or as the app closes. */
    void (*finish)(void *user);
    void *user;
    kvga_pcm_format format;
    uintptr_t reserved[4];
} kvga_source_desc;

/* A sound that a callback makes as it is needed, and so goes on while the game loads a level. It
 * plays on one voice at a time, its length is 0, and looping it is up to the callback. `user` must
 * last until `finish`, which is not called if this fails. */
kvga_sound *kvga_sound_from_source(const kvga_source_desc *desc, kvga_error *error);

/* Voices that have the sound play on, and it is freed after them. Accepts NULL. */
void kvga_sound_destroy(kvga_sound *sound);

/* How long it lasts, played once at its own pitch. Unlike kvga_mixer_playing, it suits replays. */
int kvga_sound_length_ms(const kvga_sound *sound);

typedef struct kvga_mixer kvga_mixer;

/* The app's mixer, which lasts until the app closes. The first call starts the output. With no
 * device the game runs on in silence, and the result needs no check. */
kvga_mixer *kvga_app_mixer(kvga_app *app);

/* One playing of a tone or a sound. It is the same in every replay, and harmless to use after the
 * sound has ended. */
typedef uint32_t kvga_voice;

enum {
    KVGA_VOICE_NONE,
    KVGA_VOICE_MUSIC,   /* The voice of kvga_mixer_play_music. */
    KVGA_VOICE_STREAM,  /* The voice of the stream. */
    KVGA_VOICE_EFFECTS, /* All the voices that are playing now and are not named here. */

    KVGA_VOICE_OPL = 0x7ffffffe, /* These two are the PC's: see pc.h. */
    KVGA_VOICE_SPEAKER,
};

/* Zeroed fields are defaults. */
typedef struct kvga_play_desc {
    int volume;      /* Percent, up to 400. Default 100; kvga_exactly(0) is silent. */
    int pan;         /* From -100, left, to 100, right. It turns the far side down. */
    int pitch_cents; /* 1200 is an octave up; at most four each way. For tones, scores and PCM. */
    bool loop;       /* Until stopped. A tone holds its last pitch at its sustain level. */
    uintptr_t reserved[4];
} kvga_play_desc;

/* These start an effect. If all voices are busy, the oldest gives way, loops last. The tone is
 * copied, and `desc` may be NULL. */
kvga_voice kvga_mixer_play_tone(kvga_mixer *mixer, const kvga_tone *tone,
                                const kvga_play_desc *desc);
kvga_voice kvga_mixer_play_sound(kvga_mixer *mixer, kvga_sound *sound, const kvga_play_desc *desc);

/* Starts a sound from its beginning on the voice KVGA_VOICE_MUSIC, in place of what was there. */
void kvga_mixer_play_music(kvga_mixer *mixer, kvga_sound *sound, const kvga_play_desc *desc);

/* These take a few milliseconds, so as not to click. The units are those of kvga_play_desc, but
 * here a volume of 0 is silent. */
void kvga_mixer_stop(kvga_mixer *mixer, kvga_voice voice);
void kvga_mixer_pause(kvga_mixer *mixer, kvga_voice voice, bool paused);
void kvga_mixer_set_volume(kvga_mixer *mixer, kvga_voice voice, int volume);
void kvga_mixer_set_pan(kvga_mixer *mixer, kvga_voice voice, int pan);
void kvga_mixer_set_pitch(kvga_mixer *mixer, kvga_voice voice, int pitch_cents);

/* Scales the whole mix, in percent. An app sets it from the player's `volume` setting. */
void kvga_mixer_set_master_volume(kvga_mixer *mixer, int volume);

/* Whether the voice has yet to end, paused or not. WARNING: this follows the sound card's clock,
 * so a game whose course depends on it does not replay exactly. */
bool kvga_mixer_playing(const kvga_mixer *mixer, kvga_voice voice);

/* PCM that a ported engine or an emulator makes as it runs, a tick's worth at a time. The game's
 * clock and the sound card's never quite agree, so the stream bends its rate, by 2% at most, to
 * keep a steady amount in hand. */
typedef struct kvga_stream kvga_stream;

/* Starts a stream on the voice KVGA_VOICE_STREAM, in place of any other. Free it with
 * kvga_stream_destroy, before or after the mixer. Round a rate that has a fraction. */
kvga_stream *kvga_stream_create(kvga_mixer *mixer, kvga_pcm_format format, kvga_error *error);

/* Copies frames in, any number at a time. It never waits: what runs too far ahead of the sound
 * card is dropped, and if the writes stop, the stream fades out until they resume. Accepts NULL. */
void kvga_stream_write(kvga_stream *stream, const int16_t *samples, size_t frames);

/* The same from unsigned bytes, with silence at 128. */
void kvga_stream_write8(kvga_stream *stream, const uint8_t *samples, size_t frames);

/* Accepts NULL. */
void kvga_stream_destroy(kvga_stream *stream);

/* A mixer with no app and no output, for the caller to render. Free it with kvga_mixer_destroy. */
kvga_mixer *kvga_mixer_create(kvga_error *error);

/* Not for an app's mixer, nor while it is being rendered. Accepts NULL. */
void kvga_mixer_destroy(kvga_mixer *mixer);

/* Mixes the next frames; not for an app's mixer. One thread may do this while another makes the
 * other calls: it takes no lock and does not allocate or free. A mix that is too loud is turned
 * down, not clipped. Tones, scores and PCM give the same samples on every CPU. */
void kvga_mixer_render(kvga_mixer *mixer, int16_t *samples, size_t frames);

KVGA_END_API

#endif
