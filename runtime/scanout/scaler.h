/* What our own code may do with a scaler, beyond the public calls. */
#pragma once

#include <kmsvga/scaler.h>

/* Frees its copies of the last frame. The next draw writes everything. */
void kv_scaler_forget(kvga_scaler *scaler);
