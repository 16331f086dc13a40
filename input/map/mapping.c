#include "input/map/mapping.h"

#include <stdio.h>

#include "base/text.h"

bool kv_same_source(kv_source a, kv_source b)
{
    return a.code == b.code && a.side == b.side;
}

bool kv_sources_add(kv_sources *sources, kv_source source)
{
    if (sources->count == KV_SOURCES)
        return false;
    sources->list[sources->count++] = source;
    return true;
}

bool kv_sources_have(const kv_sources *sources, kv_source source)
{
    for (int i = 0; i < sources->count; i++)
        if (kv_same_source(sources->list[i], source))
            return true;
    return false;
}

int kv_mapping_seat_of(const kv_mapping *mapping, kv_source source)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int job = 0; job < KV_JOBS; job++)
            if (kv_sources_have(&mapping->seats[seat][job], source))
                return seat;
    return KV_NO_SEAT;
}

static void remove_source(kv_sources *sources, kv_source source)
{
    int kept = 0;
    for (int i = 0; i < sources->count; i++)
        if (!kv_same_source(sources->list[i], source))
            sources->list[kept++] = sources->list[i];
    sources->count = kept;
}

void kv_mapping_remove(kv_mapping *mapping, kv_source source)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int job = 0; job < KV_JOBS; job++)
            remove_source(&mapping->seats[seat][job], source);
}

int kv_mapping_seat_count(const kv_mapping *mapping)
{
    for (int seat = KVGA_PLAYERS - 1; seat >= 0; seat--)
        for (int job = 0; job < KV_JOBS; job++)
            if (mapping->seats[seat][job].count > 0)
                return seat + 1;
    return 0;
}

void kv_mapping_fill_shoulders(kv_mapping *mapping)
{
    kv_sources *jobs = mapping->seats[0];
    if (jobs[KV_L].count > 0 || jobs[KV_R].count > 0)
        return;
    jobs[KV_L] = jobs[KV_L2];
    jobs[KV_R] = jobs[KV_R2];
    jobs[KV_L2] = jobs[KV_R2] = (kv_sources){ 0 };
}

kv_name kv_source_name(kv_source source)
{
    if (!source.side)
        return kv_code_name(EV_KEY, source.code);
    kv_name name;
    snprintf(name.text, sizeof name.text, "%c%.*s", source.side < 0 ? '-' : '+', KV_NAME_SIZE - 2,
             kv_code_name(EV_ABS, source.code).text);
    return name;
}

bool kv_source_parse(kv_bytes text, kv_source *source, kvga_error *error)
{
    bool whole = kv_text_starts_with(text, "abs_");
    int sign = kv_bytes_start_with(text, "+") - kv_bytes_start_with(text, "-");
    *source = (kv_source){ .side = (int8_t)(whole ? 1 : sign), .whole = whole };
    return kv_code_parse(source->side ? EV_ABS : EV_KEY, kv_bytes_after(text, sign != 0),
                         &source->code, error);
}
