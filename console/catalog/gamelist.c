#include "console/catalog/gamelist.h"

#include <expat.h>
#include <stdlib.h>

#include "base/text.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/title.h"

enum { RECORD_MAX_SIZE = 1 << 20, LIST_MAX_SIZE = 1 << 30, NO_FIELD = RECORD_FIELDS };

typedef struct field_name {
    const char *name;
    record_field field;
} field_name;

static const field_name elements[] = {
    { "path", RECORD_PATH },         { "name", RECORD_TITLE },
    { "description", RECORD_TITLE }, { "desc", RECORD_DESCRIPTION },
    { "image", RECORD_IMAGE },       { "thumbnail", RECORD_THUMBNAIL },
    { "players", RECORD_PLAYERS },   { "favorite", RECORD_FAVOURITE },
    { "hidden", RECORD_HIDDEN },     { 0 },
};

static const field_name attributes[] = {
    { "name", RECORD_SET },
    { "isbios", RECORD_IS_BIOS },
    { "isdevice", RECORD_IS_BIOS },
    { 0 },
};

typedef struct list_reader {
    XML_Parser parser;
    kv_buffer fields[RECORD_FIELDS];
    int depth;
    int field; /* Whose text is arriving. */

    kv_buffer text;   /* The record so far; outside one, the latest tag. */
    size_t tag_start; /* In that. */
    bool in_record, in_comment;
    uint32_t position;
    int damaged;
} list_reader;

static int field_named(const field_name *names, const char *name)
{
    while (names->name && strcmp(names->name, name) != 0)
        names++;
    return names->name ? (int)names->field : NO_FIELD;
}

static void on_start(void *user, const char *name, const char **pairs)
{
    list_reader *reader = user;
    for (; reader->depth == 0 && pairs[0]; pairs += 2) {
        int field = field_named(attributes, pairs[0]);
        if (field != NO_FIELD && reader->fields[field].size == 0)
            kv_buffer_print(&reader->fields[field], "%s", pairs[1]);
    }
    if (++reader->depth != 2)
        return;
    reader->field = field_named(elements, name);
    if (reader->field != NO_FIELD && reader->fields[reader->field].size > 0)
        reader->field = NO_FIELD;
}

static void on_end(void *user, const char *name)
{
    (void)name;
    list_reader *reader = user;
    reader->depth--;
}

static void on_text(void *user, const char *text, int size)
{
    list_reader *reader = user;
    if (reader->depth >= 2 && reader->field != NO_FIELD)
        kv_buffer_add(&reader->fields[reader->field], text, (size_t)size);
}

static bool parse(list_reader *reader, kv_bytes xml)
{
    for (int i = 0; i < RECORD_FIELDS; i++)
        reader->fields[i].size = 0;
    reader->depth = 0;
    XML_ParserReset(reader->parser, "UTF-8");
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    return XML_Parse(reader->parser, (const char *)xml.data, (int)xml.size, true) == XML_STATUS_OK;
}

static bool starts_reference(const char *ampersand)
{
    char name[sizeof "#x10ffff"];
    size_t length = strnlen(ampersand + 1, sizeof name);
    kv_bytes rest = { (const uint8_t *)ampersand + 1, length };
    kv_bytes word = kv_bytes_first(rest, kv_text_span_until(rest, ";"));
    return word.size < rest.size && kv_text_copy(name, sizeof name, word) &&
           (name[0] == '#' || bar_list_has("amp|lt|gt|quot|apos", name));
}

/* EmulationStation's own parser puts up with Latin-1, and with a bare ampersand. */
static bool parse_mended(list_reader *reader)
{
    kv_buffer mended = { 0 }, escaped = { 0 };
    text_add_mended(&mended, kv_buffer_text(&reader->text));
    for (const char *at = kv_buffer_text(&mended); *at; at++) {
        kv_buffer_add_byte(&escaped, (uint8_t)*at);
        if (*at == '&' && !starts_reference(at))
            kv_buffer_print(&escaped, "amp;");
    }
    bool ok = parse(reader, kv_buffer_bytes(&escaped));
    free(mended.data);
    free(escaped.data);
    return ok;
}

static bool end_record(list_reader *reader, record_visitor *visit, void *user)
{
    reader->in_record = false;
    if (!parse(reader, kv_buffer_bytes(&reader->text)) && !parse_mended(reader)) {
        reader->damaged++;
        return true;
    }
    uint32_t size = (uint32_t)reader->text.size;
    list_record record = { .offset = reader->position - size, .size = size };
    for (int i = 0; i < RECORD_FIELDS; i++) {
        kv_bytes text = kv_text_trim(kv_buffer_bytes(&reader->fields[i]));
        record.fields[i] = text.size > 0 ? (const char *)text.data : "";
        if (text.size > 0)
            reader->fields[i].data[text.data + text.size - reader->fields[i].data] = '\0';
    }
    return visit(user, &record);
}

static bool is_tag_of_record(kv_bytes tag, const char *opening)
{
    return kv_text_skip(&tag, opening) &&
           (kv_text_skip(&tag, "game") || kv_text_skip(&tag, "machine")) &&
           kv_text_span(tag, KV_BLANKS "\r\n>") > 0;
}

static bool ends_with(kv_bytes text, const char *end)
{
    return text.size >= strlen(end) &&
           kv_text_is(kv_bytes_after(text, text.size - strlen(end)), end);
}

/* False if the visitor has had enough. */
static bool take_tag(list_reader *reader, record_visitor *visit, void *user)
{
    kv_bytes tag = kv_bytes_after(kv_buffer_bytes(&reader->text), reader->tag_start);
    if (reader->in_comment) {
        reader->in_comment = !ends_with(tag, "-->");
        return true;
    }
    if (is_tag_of_record(tag, "<") && !ends_with(tag, "/>")) {
        reader->damaged += reader->in_record;
        reader->in_record = true;
        memmove(reader->text.data, tag.data, tag.size);
        reader->text.size = tag.size;
    }
    reader->tag_start = reader->text.size;
    return !(reader->in_record && is_tag_of_record(tag, "</")) || end_record(reader, visit, user);
}

/* Reads up to the next byte that may start or end a tag or a comment, and returns that or EOF. */
static int take_run(list_reader *reader, FILE *file)
{
    uint8_t run[256];
    size_t size = 0;
    int byte;
    do {
        byte = getc_unlocked(file);
        if (byte != EOF)
            run[size++] = (uint8_t)byte;
    } while (byte != EOF && byte != '<' && byte != '>' && byte != '-' && size < sizeof run);
    reader->position += (uint32_t)size;

    if (reader->text.size >= RECORD_MAX_SIZE) {
        reader->damaged += reader->in_record;
        reader->in_record = false;
        reader->text.size = reader->tag_start = 0;
    }
    if (byte == '<' && !reader->in_record)
        reader->text.size = 0;
    if (byte == '<')
        reader->tag_start = reader->text.size + size - strlen("<");
    kv_buffer_add(&reader->text, run, size);
    return byte;
}

int gamelist_read(FILE *file, record_visitor *visit, void *user)
{
    list_reader reader = { .parser = XML_ParserCreate("UTF-8") };
    bool wanted = reader.parser;
    while (wanted && reader.position < LIST_MAX_SIZE) {
        int last = take_run(&reader, file);
        if (last == EOF || reader.text.failed)
            break;
        if (last == '-' && ends_with(kv_buffer_bytes(&reader.text), "<!--"))
            reader.in_comment = true;
        if (last == '>')
            wanted = take_tag(&reader, visit, user);
    }
    XML_ParserFree(reader.parser);
    for (int i = 0; i < RECORD_FIELDS; i++)
        free(reader.fields[i].data);
    free(reader.text.data);
    return reader.damaged + reader.in_record;
}
