/* What the launcher may ask of a boot image's init. The answer is a notice in the storage's list.
 */
#pragma once

#include <stdlib.h>

#include "app/config/storage.h"
#include "os/notify.h"

#define REQUEST_EXPORT_SAVES "X_KMSVGA_REQUEST=export-saves"
#define REQUEST_IMPORT_SAVES "X_KMSVGA_REQUEST=import-saves"
#define REQUEST_EXPORT_REPORTS "X_KMSVGA_REQUEST=export-reports"

/* systemd listens to the pulse too, but lists no storage. */
static inline bool requests_are_served(const kv_notifier *notifier)
{
    return kv_notifier_is_heard(notifier) && getenv(KV_STORAGE_VARIABLE);
}

static inline bool request_send(const kv_notifier *notifier, const char *request,
                                const kvga_logger *logger)
{
    bool sent = kv_notifier_send(notifier, request);
    if (!sent)
        kv_log(logger, KVGA_LOG_WARNING, "the init did not take %s; try again", request);
    return sent;
}
