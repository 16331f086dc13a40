#include "init/modules.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/array.h"
#include "init/system.h"
#include "os/file.h"

/* Soft dependencies may go round in a circle. */
enum { MAX_DEPTH = 16 };

enum { PARAMETERS_SIZE = 4096 };

typedef struct alias_rule {
    const char *pattern, *module;
    size_t literal_length; /* Before the first wildcard. Comparing that is much the quicker. */
} alias_rule;

typedef struct alias_table {
    bool read;
    char *text;
    KV_ARRAY(alias_rule) rules;
} alias_table;

static void request(const char *name, int depth);

static void parse_rules(alias_table *table)
{
    char *rest = table->text;
    for (char *line; (line = strsep(&rest, "\n"));) {
        char *space = strrchr(line, ' ');
        if (!space)
            continue;
        *space = '\0';
        kv_array_add(&table->rules, (alias_rule){ line, space + 1, strcspn(line, "*?[") });
    }
}

static const alias_table *aliases_of(image_stage stage)
{
    static alias_table tables[STAGE_COUNT];
    alias_table *table = &tables[stage];
    if (!table->read && (table->text = kv_file_text(IMAGE_MODULES "/%d.aliases", stage)))
        parse_rules(table);
    table->read = true;
    return table;
}

/* The kernel leaves it to the loader to pass on each MODULE.NAME=VALUE of its command line. */
static void find_parameters(char parameters[PARAMETERS_SIZE], const char *module)
{
    char *line = kv_file_text("/proc/cmdline"), *rest = line;
    parameters[0] = '\0';
    for (char *word; (word = strsep(&rest, " \n"));) {
        char *owner = strsep(&word, ".");
        normalize_module_name(owner);
        size_t length = strlen(parameters);
        if (word && strcmp(owner, module) == 0)
            snprintf(parameters + length, PARAMETERS_SIZE - length, "%s ", word);
    }
    free(line);
}

static void insert(const char *module)
{
    char path[PATH_MAX], parameters[PARAMETERS_SIZE];
    snprintf(path, sizeof path, IMAGE_MODULES "/%s.ko", module);
    find_parameters(parameters, module);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (syscall(SYS_finit_module, fd, parameters, 0) == 0)
        say(LOG_DEBUG, "loaded %s", module);
    else if (errno == ENOEXEC)
        say(LOG_ERR, "%s is for another kernel; make the image from this one's modules", module);
    else if (errno != EEXIST && errno != ENODEV)
        say(LOG_ERR, "cannot load %s: %m", module);
    close(fd);
}

static bool is_loaded(const char *module)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "/sys/module/%s/initstate", module);
    return access(path, F_OK) == 0;
}

/* False if the image has no such module. */
static bool load(const char *module, int depth)
{
    if (is_loaded(module))
        return true;
    char *order = kv_file_text(IMAGE_MODULES "/%s.order", module), *rest = order;
    if (!order)
        return false;
    for (const char *name; (name = strsep(&rest, "\n")) && name[0];) {
        if (strcmp(name, module) == 0)
            insert(module);
        else if (depth < MAX_DEPTH)
            request(name, depth + 1);
    }
    free(order);
    return true;
}

static void load_for(const char *alias, image_stage stage, int depth)
{
    const alias_table *table = aliases_of(stage);
    for (size_t i = 0; i < table->rules.count; i++) {
        const alias_rule *rule = &table->rules.items[i];
        if (strncmp(rule->pattern, alias, rule->literal_length) == 0 &&
            fnmatch(rule->pattern, alias, 0) == 0)
            load(rule->module, depth);
    }
}

static void request(const char *name, int depth)
{
    char module[MODULE_NAME_SIZE];
    snprintf(module, sizeof module, "%s", name);
    normalize_module_name(module);
    if (!strchr(module, '/') && load(module, depth))
        return;
    for (image_stage stage = 0; stage < STAGE_COUNT; stage++)
        load_for(name, stage, depth);
}

void modules_load_for(const char *alias, image_stage stage)
{
    load_for(alias, stage, 0);
}

void modules_request(const char *name)
{
    request(name, 0);
}
