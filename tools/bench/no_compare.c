#include "base/error.h"
#include "tools/bench/report.h"

bool compare_runs(char *const paths[2], char *const *filters, int filter_count,
                  const char *chart_path, kvga_error *error)
{
    (void)filters, (void)filter_count, (void)chart_path;
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                   "%s: this build cannot read JSON; compare runs with one that has cJSON",
                   paths[0]);
}
