/* The formats that are logs of writes: id Software's IMF, and DOSBox's DRO. */
#include "base/error.h"
#include "runtime/audio/fm/tune.h"

enum { IMF_RECORD = 4, MAX_IMF_RATE = 10000 };

/* The records may follow their size, and then tags may follow them. A file with no size starts
 * with an empty record, or else with what cannot be one. */
static kv_bytes imf_records(kv_bytes file)
{
    if (file.size < 2)
        return file;
    size_t size = kv_le16(file.data);
    bool is_size = size > 0 && size % IMF_RECORD == 0 && size <= file.size;
    return is_size ? kv_bytes_first(kv_bytes_after(file, 2), size) : file;
}

/* With no signature to go by, a file must keep to the registers that an OPL2 has. */
static bool is_opl2_register(int reg)
{
    enum { LAST_CONTROL = 0x08, GROUP = 0x20, OPERATOR_OFFSETS = 0x16 };
    if (reg < KV_OPL_CHARACTER)
        return reg <= LAST_CONTROL;
    if (reg < KV_OPL_FREQUENCY || reg >= KV_OPL_WAVE)
        return reg % GROUP < OPERATOR_OFFSETS;
    return reg == KV_OPL_RHYTHM || kv_opl_channel_of(reg, KV_OPL_FREQUENCY) >= 0 ||
           kv_opl_channel_of(reg, KV_OPL_KEY_BLOCK) >= 0 ||
           kv_opl_channel_of(reg, KV_OPL_CONNECTION) >= 0;
}

bool kv_tune_read_imf(kv_tune *tune, kv_bytes file, int rate, kvga_error *error)
{
    enum { MOST_STRAYS_PERCENT = 15 }; /* Some games clear every address. */
    if (rate < 1 || rate > MAX_IMF_RATE)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "imf_rate is %d, not 1 to %d", rate,
                       MAX_IMF_RATE);
    kv_bytes rest = imf_records(file);
    size_t strays = 0;
    int64_t steps = 0;
    for (; rest.size >= 2; rest = kv_bytes_after(rest, IMF_RECORD)) {
        strays += rest.data[1] && !is_opl2_register(rest.data[0]);
        kv_tune_write(tune, rest.data[0], rest.data[1]);
        if (rest.size >= IMF_RECORD) /* The last delay may be left out. */
            steps += kv_le16(rest.data + 2);
        tune->frames = steps * KVGA_MIXER_RATE / rate;
    }
    if (!tune->has_notes || strays * KV_PERCENT > tune->writes.count * MOST_STRAYS_PERCENT)
        return kv_fail(error, KVGA_ERROR_FORMAT, "not MIDI, MUS, DRO or IMF music");
    return true;
}

typedef struct capture {
    kv_tune *tune;
    bool two_opl2; /* As a Sound Blaster Pro had: one on the left, and one on the right. */
} capture;

static void write_captured(capture *self, int reg, int value)
{
    enum { OPL2_WAVES = 3 };
    if (reg == KV_OPL_NEW && value & 1) /* DOSBox takes some OPL3 music for that of two OPL2. */
        self->two_opl2 = false;
    if (self->two_opl2) {
        if (reg % KV_OPL_BANK < KV_OPL_CHARACTER && reg >= KV_OPL_BANK)
            return;
        if (kv_opl_channel_of(reg, KV_OPL_CONNECTION) >= 0)
            value = (value & (KV_OPL_LEFT - 1)) | (reg < KV_OPL_BANK ? KV_OPL_LEFT : KV_OPL_RIGHT);
        if (reg % KV_OPL_BANK >= KV_OPL_WAVE)
            value &= OPL2_WAVES;
    }
    kv_tune_write(self->tune, reg, value);
}

static capture start_capture(kv_tune *tune, bool two_opl2)
{
    capture self = { tune, two_opl2 };
    if (!two_opl2)
        return self;
    kv_tune_write(tune, KV_OPL_NEW, 1);
    for (int channel = 0; channel < KV_OPL_BANK_CHANNELS; channel++) {
        write_captured(&self, KV_OPL_CONNECTION + channel, 0);
        write_captured(&self, KV_OPL_BANK + KV_OPL_CONNECTION + channel, 0);
    }
    return self;
}

static bool fail_cut_short(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_FORMAT, "the DRO music is cut short");
}

/* Codes up to ESCAPE are not registers. Early captures begin with registers 1 and 4 all the same.
 */
static bool read_dro_1_codes(capture *self, kv_bytes codes, kvga_error *error)
{
    enum { DELAY, LONG_DELAY, FIRST_BANK, SECOND_BANK, ESCAPE };
    int bank = 0;
    for (size_t at = 0; at < codes.size;) {
        const uint8_t *code = codes.data + at;
        if (*code == FIRST_BANK || *code == SECOND_BANK) {
            bank = *code == FIRST_BANK ? 0 : KV_OPL_BANK;
            at++;
            continue;
        }
        bool is_long_delay = *code == LONG_DELAY && at > 0;
        bool is_escape = *code == ESCAPE && at + 1 < codes.size && code[1] <= ESCAPE;
        at += is_long_delay || is_escape ? 3 : 2;
        if (at > codes.size)
            return fail_cut_short(error);
        if (*code == DELAY)
            self->tune->frames += (code[1] + 1) * KV_FRAMES_PER_MS;
        else if (is_long_delay)
            self->tune->frames += (kv_le16(code + 1) + 1) * KV_FRAMES_PER_MS;
        else
            write_captured(self, bank + code[is_escape], code[is_escape + 1]);
    }
    return true;
}

static bool read_dro_1(kv_tune *tune, kv_bytes file, kvga_error *error)
{
    enum { SIZE = 16, HARDWARE = 20, TWO_OPL2 = 2 };
    /* The hardware's field grew from one byte to four, with no new version. */
    bool is_wide = kv_le32(file.data + HARDWARE) <= UINT8_MAX;
    kv_bytes codes = kv_bytes_after(file, HARDWARE + (is_wide ? 4 : 1));
    if (codes.size < kv_le32(file.data + SIZE))
        return fail_cut_short(error);
    capture self = start_capture(tune, file.data[HARDWARE] == TWO_OPL2);
    return read_dro_1_codes(&self, kv_bytes_first(codes, kv_le32(file.data + SIZE)), error);
}

static bool read_dro_2(kv_tune *tune, kv_bytes file, kvga_error *error)
{
    enum { PAIRS = 12, HARDWARE = 20, LAYOUT, PACKING, DELAY, LONG_DELAY, MAP_SIZE, MAP };
    enum { TWO_OPL2 = 1, SECOND_BANK = 0x80 };
    const uint8_t *header = file.data;
    if (header[LAYOUT] || header[PACKING])
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "the DRO music is packed in an unknown way");
    kv_bytes pairs = kv_bytes_after(file, MAP + header[MAP_SIZE]);
    uint32_t count = kv_le32(header + PAIRS);
    if (pairs.size / 2 < count)
        return fail_cut_short(error);

    capture self = start_capture(tune, header[HARDWARE] == TWO_OPL2);
    for (const uint8_t *pair = pairs.data; count > 0; count--, pair += 2) {
        int index = pair[0] % SECOND_BANK, bank = pair[0] / SECOND_BANK * KV_OPL_BANK;
        if (pair[0] == header[DELAY])
            tune->frames += (pair[1] + 1) * KV_FRAMES_PER_MS;
        else if (pair[0] == header[LONG_DELAY])
            tune->frames += (pair[1] + 1) * 256 * KV_FRAMES_PER_MS;
        else if (index < header[MAP_SIZE])
            write_captured(&self, bank + header[MAP + index], pair[1]);
        else
            return kv_fail(error, KVGA_ERROR_FORMAT, "the DRO music is damaged at byte %td",
                           pair - file.data);
    }
    return true;
}

bool kv_tune_read_dro(kv_tune *tune, kv_bytes file, kvga_error *error)
{
    enum { VERSION = 8, LONGER_HEADER = 26 };
    if (file.size < LONGER_HEADER)
        return fail_cut_short(error);
    int major = kv_le16(file.data + VERSION), minor = kv_le16(file.data + VERSION + 2);
    if (major == 0 && minor == 1)
        return read_dro_1(tune, file, error);
    if (major == 2 && minor == 0)
        return read_dro_2(tune, file, error);
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "DRO music of version %d.%d, not 0.1 or 2.0",
                   major, minor);
}
