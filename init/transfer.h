/* The service page's requests, which copy saves and reports to where a PC can read them, and
 * saves back from there. */
#pragma once

#include "init/drive.h"
#include "init/status.h"

/* The request is export-saves, import-saves or export-reports. The answer is for the screen. */
void transfer_serve(drive_list *list, const char *request, char answer[NOTICE_SIZE]);
