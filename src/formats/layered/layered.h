/* The rows of the format table for files that hold layers. */
#pragma once

#include "formats/format.h"

extern const ScuFormat scu_psd_format, scu_psb_format, scu_openraster_format, scu_krita_format,
    scu_procreate_format;
