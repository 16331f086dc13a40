#include "init/governor.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "init/system.h"
#include "os/file.h"

#define GOVERNOR "performance\n"

static bool file_has(const char *path, const char *text)
{
    char *content = kv_file_text("%s", path);
    bool found = content && strstr(content, text);
    free(content);
    return found;
}

void governor_set(void)
{
    if (file_has("/proc/cmdline", "cpufreq.default_governor="))
        return;
    glob_t found = { 0 };
    glob("/sys/devices/system/cpu/cpufreq/policy*/scaling_governor", GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!file_has(found.gl_pathv[i], GOVERNOR))
            write_text(found.gl_pathv[i], GOVERNOR);
    globfree(&found);
}
