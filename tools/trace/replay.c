#include "tools/trace/replay.h"

#include <kmsvga/ports.h>

#include <string.h>

#include "base/names.h"
#include "base/number.h"
#include "base/text.h"

enum { WINDOW_SIZE = 0x10000, MAX_BYTES = 1024, MAX_QUOTED = 32 };

typedef enum verb { OUTB, OUTW, INB, WRITE, FILL, RAMP, READ, COPY, SEGMENT, BIOS } verb;

/* A letter for each number: a Byte, a Word (a port or an address) or a Count. The last one's kind
 * also serves for any further numbers. */
typedef struct syntax {
    const char *name;
    const char *usage;
    const char *kinds;
    size_t least, most;
} syntax;

static const syntax syntaxes[] = {
    [OUTB] = { "outb", "PORT VALUE", "WB", 2, 2 },
    [OUTW] = { "outw", "PORT VALUE", "WW", 2, 2 },
    [INB] = { "inb", "PORT [EXPECTED]", "WB", 1, 2 },
    [WRITE] = { "write", "ADDRESS BYTE... (up to 1024 bytes)", "WB", 2, 1 + MAX_BYTES },
    [FILL] = { "fill", "ADDRESS COUNT BYTE", "WCB", 3, 3 },
    [RAMP] = { "ramp", "ADDRESS COUNT START STEP", "WCBB", 4, 4 },
    [READ] = { "read", "ADDRESS [EXPECTED]", "WB", 1, 2 },
    [COPY] = { "copy", "TO FROM COUNT", "WWC", 3, 3 },
    [SEGMENT] = { "segment", "SEGMENT", "W", 1, 1 },
    [BIOS] = { "bios", "MODE", "B", 1, 1 },
};

typedef struct statement {
    verb verb;
    size_t count;
    uint32_t numbers[1 + MAX_BYTES];
} statement;

typedef struct replay {
    kvga_vga *vga;
    const kvga_logger *logger;
    int line_number;
    size_t accesses;
    size_t mismatches;
} replay;

static kv_bytes take_word(kv_bytes *line)
{
    return kv_text_take_word(line, KV_BLANKS "\f\v");
}

static bool parse_verb(kv_bytes word, verb *found, kvga_error *error)
{
    for (size_t i = 0; i < KV_COUNT(syntaxes); i++) {
        if (kv_text_is(word, syntaxes[i].name)) {
            *found = i;
            return true;
        }
    }
    kv_names known = { 0 };
    for (size_t i = 0; i < KV_COUNT(syntaxes); i++)
        kv_names_add(&known, syntaxes[i].name);
    return kv_fail(error, KVGA_ERROR_FORMAT, "\"%.*s\" is not one of %s",
                   KV_SHOW(kv_bytes_first(word, MAX_QUOTED)), known.text);
}

static bool parse_number(kv_bytes word, char kind, uint32_t *number, kvga_error *error)
{
    uint32_t limit = kind == 'B' ? UINT8_MAX : kind == 'W' ? UINT16_MAX : WINDOW_SIZE;
    kv_bytes digits = word;
    kv_text_skip(&digits, "0x");
    int64_t value = kv_digits_value(digits, 16);
    if (value < 0 || value > limit)
        return kv_fail(error, KVGA_ERROR_FORMAT,
                       "\"%.*s\" is not a hexadecimal number from 0 to %X",
                       KV_SHOW(kv_bytes_first(word, MAX_QUOTED)), limit);
    *number = (uint32_t)value;
    return true;
}

static bool parse_numbers(kv_bytes line, statement *parsed, kvga_error *error)
{
    const syntax *form = &syntaxes[parsed->verb];
    const char *kind = form->kinds;
    kv_bytes word = take_word(&line);
    parsed->count = 0;
    while (word.size > 0 && parsed->count < form->most) {
        if (!parse_number(word, *kind, &parsed->numbers[parsed->count++], error))
            return false;
        kind += kind[1] != '\0';
        word = take_word(&line);
    }
    if (word.size > 0 || parsed->count < form->least)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the form is: %s %s", form->name, form->usage);
    return true;
}

static void check_read(replay *run, const statement *line, uint8_t value)
{
    if (line->count < 2 || line->numbers[1] == value)
        return;
    run->mismatches++;
    kv_log(run->logger, KVGA_LOG_WARNING, "line %d: %s %X gave %02X, not %02X", run->line_number,
           syntaxes[line->verb].name, line->numbers[0], value, line->numbers[1]);
}

static bool check_range(replay *run, uint32_t address, size_t count, kvga_error *error)
{
    if (address + count > WINDOW_SIZE)
        return kv_fail(error, KVGA_ERROR_FORMAT, "%zX bytes from %04X run past FFFF", count,
                       address);
    run->accesses += count;
    if (run->accesses > TRACE_MAX_ACCESSES)
        return kv_fail(error, KVGA_ERROR_LIMIT, "a trace may make at most %d memory accesses",
                       TRACE_MAX_ACCESSES);
    return true;
}

static bool check_ranges(replay *run, const statement *line, kvga_error *error)
{
    const uint32_t *numbers = line->numbers;
    switch (line->verb) {
    case WRITE:
        return check_range(run, numbers[0], line->count - 1, error);
    case FILL:
    case RAMP:
        return check_range(run, numbers[0], numbers[1], error);
    case COPY:
        return check_range(run, numbers[0], numbers[2], error) &&
               check_range(run, numbers[1], numbers[2], error);
    case BIOS:
        return check_range(run, 0, WINDOW_SIZE, error);
    default:
        return true;
    }
}

static bool perform(replay *run, const statement *line, kvga_error *error)
{
    kvga_vga *vga = run->vga;
    const uint32_t *numbers = line->numbers;
    switch (line->verb) {
    case OUTB:
        kvga_outb(vga, numbers[0], numbers[1]);
        break;
    case OUTW:
        kvga_outw(vga, numbers[0], numbers[1]);
        break;
    case INB:
        check_read(run, line, kvga_inb(vga, numbers[0]));
        break;
    case WRITE:
        for (size_t i = 1; i < line->count; i++)
            kvga_vram_poke(vga, numbers[0] + i - 1, numbers[i]);
        break;
    case FILL:
        kvga_vram_fill(vga, numbers[0], numbers[2], numbers[1]);
        break;
    case RAMP:
        for (uint32_t i = 0; i < numbers[1]; i++)
            kvga_vram_poke(vga, numbers[0] + i, numbers[2] + i * numbers[3]);
        break;
    case READ:
        check_read(run, line, kvga_vram_peek(vga, numbers[0]));
        break;
    case COPY:
        kvga_vram_copy(vga, numbers[0], numbers[1], numbers[2]);
        break;
    case SEGMENT:
        kvga_vram_set_segment(vga, numbers[0]);
        break;
    case BIOS:
        return kvga_vga_set_bios_mode(vga, (int)numbers[0], error);
    }
    return true;
}

static bool replay_line(replay *run, kv_bytes line, statement *parsed, kvga_error *error)
{
    line = kv_bytes_first(line, kv_text_span_until(line, "#"));
    kv_bytes word = take_word(&line);
    if (word.size == 0)
        return true;
    return parse_verb(word, &parsed->verb, error) && parse_numbers(line, parsed, error) &&
           check_ranges(run, parsed, error) && perform(run, parsed, error);
}

bool trace_replay(kvga_vga *vga, const char *text, size_t size, const kvga_logger *logger,
                  size_t *mismatches, kvga_error *error)
{
    if (memchr(text, '\0', size))
        return kv_fail(error, KVGA_ERROR_FORMAT, "not a trace, or not saved as ASCII or UTF-8");

    replay run = { .vga = vga, .logger = logger };
    statement parsed = { 0 };
    kv_lines lines = kv_lines_of((kv_bytes){ (const uint8_t *)text, size });
    kvga_vga_set_mode(vga, &(kvga_mode){ .chained = true }, NULL);
    while (kv_lines_next(&lines)) {
        run.line_number = lines.number;
        if (!replay_line(&run, lines.line, &parsed, error))
            return kv_fail_in(error, "line %d", run.line_number);
    }
    *mismatches = run.mismatches;
    return true;
}

kvga_frame trace_picture(kvga_vga *vga)
{
    static uint8_t pixels[KVGA_VGA_MAX_SIZE * KVGA_VGA_MAX_SIZE];
    kvga_vga_scan(vga, &(kvga_surface){ pixels }); /* This frame may have changed on its way. */
    kvga_rect screen = kvga_vga_screen(vga);
    return kvga_vga_scan(vga, &(kvga_surface){ pixels, screen.w, screen.h });
}
