#include "console/elf_file.h"

#include <string.h>

#define SIZE_OF(elf, type) ((elf)->wide ? sizeof(Elf64_##type) : sizeof(Elf32_##type))
#define PLACE_IN(type, name) ((place){ offsetof(type, name), sizeof(((type *)0)->name) })
#define PLACE(elf, type, name)                                                                     \
    ((elf)->wide ? PLACE_IN(Elf64_##type, name) : PLACE_IN(Elf32_##type, name))
/* A field of the structure at that offset. */
#define FIELD(elf, at, type, name) number(elf, at, PLACE(elf, type, name))

typedef struct place {
    uint64_t offset, size;
} place;

typedef struct segment {
    uint64_t type, address;
    place in_file;
} segment;

static bool holds(const elf_file *elf, place part)
{
    return part.offset <= elf->bytes.size && part.size <= elf->bytes.size - part.offset;
}

/* 0 beyond the end of the file. */
static uint64_t number(const elf_file *elf, uint64_t at, place field)
{
    uint64_t value = 0;
    if (holds(elf, (place){ at, field.offset + field.size }))
        while (field.size--)
            value = value << 8 | elf->bytes.data[at + field.offset + field.size];
    return value;
}

static const char *string_at(const elf_file *elf, uint64_t at)
{
    bool ends = at < elf->bytes.size && memchr(elf->bytes.data + at, '\0', elf->bytes.size - at);
    return ends ? (const char *)elf->bytes.data + at : NULL;
}

static uint64_t segment_count(const elf_file *elf)
{
    return FIELD(elf, 0, Ehdr, e_phnum);
}

static segment segment_at(const elf_file *elf, uint64_t index)
{
    uint64_t at = FIELD(elf, 0, Ehdr, e_phoff) + index * SIZE_OF(elf, Phdr);
    return (segment){
        .type = FIELD(elf, at, Phdr, p_type),
        .address = FIELD(elf, at, Phdr, p_vaddr),
        .in_file = { FIELD(elf, at, Phdr, p_offset), FIELD(elf, at, Phdr, p_filesz) },
    };
}

static place segment_of_type(const elf_file *elf, uint64_t type)
{
    for (uint64_t i = 0; i < segment_count(elf); i++)
        if (segment_at(elf, i).type == type)
            return segment_at(elf, i).in_file;
    return (place){ 0 };
}

static place segment_table(const elf_file *elf)
{
    return (place){ FIELD(elf, 0, Ehdr, e_phoff), segment_count(elf) * SIZE_OF(elf, Phdr) };
}

bool elf_open(elf_file *elf, kv_bytes bytes)
{
    if (bytes.size < sizeof(Elf64_Ehdr) || memcmp(bytes.data, ELFMAG, SELFMAG) != 0 ||
        bytes.data[EI_DATA] != ELFDATA2LSB)
        return false;
    *elf = (elf_file){ .bytes = bytes, .wide = bytes.data[EI_CLASS] == ELFCLASS64 };
    elf->machine = (uint16_t)FIELD(elf, 0, Ehdr, e_machine);
    bool whole = holds(elf, segment_table(elf));
    for (uint64_t i = 0; whole && i < segment_count(elf); i++)
        whole = holds(elf, segment_at(elf, i).in_file);
    return whole;
}

const char *elf_interpreter(const elf_file *elf)
{
    place name = segment_of_type(elf, PT_INTERP);
    return name.size ? string_at(elf, name.offset) : NULL;
}

static const char *string_at_address(const elf_file *elf, uint64_t address)
{
    for (uint64_t i = 0; i < segment_count(elf); i++) {
        segment part = segment_at(elf, i);
        if (part.type == PT_LOAD && address - part.address < part.in_file.size)
            return string_at(elf, part.in_file.offset + (address - part.address));
    }
    return NULL;
}

static bool next_value(const elf_file *elf, uint64_t tag, size_t *cursor, uint64_t *value)
{
    place table = segment_of_type(elf, PT_DYNAMIC);
    while (*cursor < table.size / SIZE_OF(elf, Dyn)) {
        uint64_t at = table.offset + (*cursor)++ * SIZE_OF(elf, Dyn);
        uint64_t found = FIELD(elf, at, Dyn, d_tag);
        *value = FIELD(elf, at, Dyn, d_un);
        if (found == tag || found == DT_NULL)
            return found == tag;
    }
    return false;
}

const char *elf_next_dynamic(const elf_file *elf, int tag, size_t *cursor)
{
    uint64_t strings, offset;
    if (!next_value(elf, DT_STRTAB, &(size_t){ 0 }, &strings) ||
        !next_value(elf, tag, cursor, &offset))
        return NULL;
    return string_at_address(elf, strings + offset);
}

static uint64_t padded(uint64_t size)
{
    return (size + 3) & ~UINT64_C(3);
}

const char *elf_next_note(const elf_file *elf, const char *owner, size_t *cursor)
{
    for (uint64_t i = 0; i < segment_count(elf); i++) {
        segment part = segment_at(elf, i);
        uint64_t at = part.in_file.offset, end = at + part.in_file.size;
        while (part.type == PT_NOTE && at < end) {
            uint64_t name = at + SIZE_OF(elf, Nhdr);
            uint64_t text = name + padded(FIELD(elf, at, Nhdr, n_namesz));
            at = text + padded(FIELD(elf, at, Nhdr, n_descsz));
            const char *found = string_at(elf, name);
            if (at <= end && at > *cursor && found && strcmp(found, owner) == 0) {
                *cursor = (size_t)at;
                return string_at(elf, text);
            }
        }
    }
    return NULL;
}

kv_bytes elf_section(const elf_file *elf, const char *name)
{
    uint64_t table = FIELD(elf, 0, Ehdr, e_shoff), step = SIZE_OF(elf, Shdr);
    uint64_t names = FIELD(elf, table + FIELD(elf, 0, Ehdr, e_shstrndx) * step, Shdr, sh_offset);
    for (uint64_t i = 0; i < FIELD(elf, 0, Ehdr, e_shnum); i++) {
        uint64_t at = table + i * step;
        const char *found = string_at(elf, names + FIELD(elf, at, Shdr, sh_name));
        place part = { FIELD(elf, at, Shdr, sh_offset), FIELD(elf, at, Shdr, sh_size) };
        if (found && strcmp(found, name) == 0 && holds(elf, part))
            return (kv_bytes){ elf->bytes.data + part.offset, (size_t)part.size };
    }
    return (kv_bytes){ 0 };
}

static uint64_t reach(uint64_t end, place part)
{
    return part.offset + part.size > end ? part.offset + part.size : end;
}

void elf_strip(elf_file *elf, uint8_t *data)
{
    uint64_t end = reach(SIZE_OF(elf, Ehdr), segment_table(elf));
    for (uint64_t i = 0; i < segment_count(elf); i++)
        end = reach(end, segment_at(elf, i).in_file);
    elf->bytes.size = (size_t)end;

    const place section_fields[] = {
        PLACE(elf, Ehdr, e_shoff),
        PLACE(elf, Ehdr, e_shnum),
        PLACE(elf, Ehdr, e_shstrndx),
    };
    for (size_t i = 0; i < KV_COUNT(section_fields); i++)
        memset(data + section_fields[i].offset, 0, section_fields[i].size);
}
