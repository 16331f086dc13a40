/* Any name gives a title and a key that are valid UTF-8, however little room there is. */
#include <stdlib.h>

#include "base/utf8.h"
#include "console/catalog/title.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(const char *text)
{
    while (*text) {
        char first = *text;
        if (kv_utf8_next(&text) == KV_NOT_UTF8 && first != KV_NOT_UTF8)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *name = strndup((const char *)data, size);
    if (!name)
        return 0;
    char title[TITLE_SIZE], cramped[16];
    title_tidy(title, name);
    check(title);
    title_compose(cramped, sizeof cramped, name);
    check(cramped);
    title_fold(cramped, sizeof cramped, name);
    check(cramped);
    title_initial(cramped);
    free(name);
    return 0;
}
