#pragma once

#include <scumble/brush.h>

/* False if the setting of that name would do nothing for the brush as it is. */
bool scu_setting_matters(const ScuBrush *brush, const char *name);
