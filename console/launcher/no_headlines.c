#include "console/launcher/headlines.h"

bench_headlines headlines_parse(const char *json)
{
    (void)json;
    return (bench_headlines){ 0 };
}
