#include "console/launcher/last_words.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/text.h"

enum { CHUNK = 4096, MOST_CHUNKS_A_TICK = 64, ESCAPE = 0x1b };

int last_words_open(last_words *words)
{
    int ends[2];
    *words = (last_words){ .is_listening = pipe2(ends, O_CLOEXEC) == 0 };
    if (!words->is_listening)
        return STDERR_FILENO;
    words->ear = ends[0];
    words->mouth = ends[1];
    fcntl(words->ear, F_SETFL, O_NONBLOCK);
    return words->mouth;
}

/* Without a terminal's colours, which run from ESC to a letter. */
static size_t copy_plain(char *plain, const char *line, size_t length)
{
    size_t size = 0;
    bool in_escape = false;
    for (size_t i = 0; i < length; i++) {
        in_escape |= line[i] == ESCAPE;
        if (!in_escape)
            plain[size++] = (char)((unsigned char)line[i] < ' ' ? ' ' : line[i]);
        in_escape &= kv_lower(line[i]) < 'a' || kv_lower(line[i]) > 'z';
    }
    return size;
}

static void end_line(last_words *words)
{
    fwrite(words->line, 1, words->length, stderr);
    char plain[LAST_WORDS_SIZE];
    kv_bytes said = { (const uint8_t *)plain, copy_plain(plain, words->line, words->length) };
    kv_text_skip(&said, "kmsvga: ");
    said = kv_text_trim(said);
    if (said.size > 0)
        kv_text_copy(words->text, sizeof words->text, said);
    words->length = 0;
}

void last_words_listen(last_words *words)
{
    for (int chunks = 0; words->is_listening && chunks < MOST_CHUNKS_A_TICK; chunks++) {
        char chunk[CHUNK];
        ssize_t size = read(words->ear, chunk, sizeof chunk);
        if (size <= 0)
            return;
        for (ssize_t i = 0; i < size; i++) {
            words->line[words->length++] = chunk[i];
            if (chunk[i] == '\n' || words->length == sizeof words->line)
                end_line(words);
        }
    }
}

void last_words_close(last_words *words)
{
    if (!words->is_listening)
        return;
    last_words_listen(words);
    if (words->length > 0) {
        words->line[words->length++] = '\n';
        end_line(words);
    }
    close(words->ear);
    close(words->mouth);
    words->is_listening = false;
}
