#include "base/error.h"

GQuark scu_error_quark(void)
{
    return g_quark_from_static_string("scu-error");
}
