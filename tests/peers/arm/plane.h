#pragma once

#include "tests/peers/arm/mark_values.h"

/* What runs from here on is put down to this account, once the counted frames have begun. */
void charge_to(account payer);
