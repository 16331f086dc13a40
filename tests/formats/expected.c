#include "tests/formats/expected.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/file.h"
#include "tests/support/suite.h"

enum { MAX_TABLE_SIZE = 1 << 20 };

const char *sample_path(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", corpus_folder(), name);
    return path;
}

static expectation parse_row(char *line)
{
    expectation row;
    const char **fields[] = { &row.path,   &row.kind,       &row.count,    &row.width,
                              &row.height, &row.index_hash, &row.rgb_hash, &row.decoder };
    for (size_t i = 0; i < KV_COUNT(fields); i++)
        *fields[i] = strsep(&line, "\t");
    return row;
}

int read_expectations(expectation rows[MAX_EXPECTATIONS], bool (*is_wanted)(const char *kind))
{
    static char *table;
    size_t size;
    table = (char *)kv_file_read(sample_path("expected.tsv"), MAX_TABLE_SIZE, &size, NULL);

    int count = 0;
    char *rest = table;
    strsep(&rest, "\n"); /* The headings. */
    while (rest && count < MAX_EXPECTATIONS) {
        rows[count] = parse_row(strsep(&rest, "\n"));
        count += rows[count].decoder && is_wanted(rows[count].kind);
    }
    if (count == 0)
        skip_suite("the sample files have no expected.tsv that lists this kind");
    return count;
}

void add_rgb(kv_buffer *bytes, uint32_t color)
{
    kv_buffer_add(bytes, (uint8_t[]){ color >> 16, color >> 8, color }, 3);
}

void assert_hash(const expectation *row, const char *hash, kv_buffer bytes)
{
    if (strcmp(hash, "-") != 0) {
        setenv("EXPECTED", hash, 1);
        FILE *tool = popen("sha256sum | grep -qF -e \"$EXPECTED\"", "w");
        ck_assert(tool && fwrite(bytes.data, 1, bytes.size, tool) == bytes.size);
        ck_assert_msg(pclose(tool) == 0, "%s: the hash is not %s", row->path, hash);
    }
    free(bytes.data);
}
