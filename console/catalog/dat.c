#include "base/text.h"
#include "console/catalog/gamelist.h"
#include "console/catalog/title.h"

static void take_value(char value[TITLE_SIZE], kv_bytes rest)
{
    rest = kv_text_trim(rest);
    bool is_quoted = kv_text_skip(&rest, "\"");
    kv_text_copy(value, TITLE_SIZE, kv_text_take_word(&rest, is_quoted ? "\"" : KV_BLANKS));
}

void dat_read(FILE *file, record_visitor *visit, void *user)
{
    char line[TITLE_SIZE], set[TITLE_SIZE] = "", title[TITLE_SIZE];
    list_record record = { 0 };
    for (int i = 0; i < RECORD_FIELDS; i++)
        record.fields[i] = "";
    record.fields[RECORD_SET] = set;
    record.fields[RECORD_TITLE] = title;

    bool wanted = true;
    while (wanted && fgets(line, sizeof line, file)) {
        kv_bytes rest = kv_bytes_of(line);
        kv_bytes keyword = kv_text_take_word(&rest, KV_BLANKS);
        if (kv_text_is(keyword, "game") || kv_text_is(keyword, "resource"))
            record.fields[RECORD_IS_BIOS] = kv_text_is(keyword, "game") ? "" : "yes";
        if (kv_text_is(keyword, "name"))
            take_value(set, rest);
        if (kv_text_is(keyword, "description")) {
            take_value(title, rest);
            wanted = visit(user, &record);
        }
    }
}
