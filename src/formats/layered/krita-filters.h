/* Krita's filter and fill layers, as our adjustments and fills. */
#pragma once

#include "io/xml.h"

/* A new description for the layer's element and its settings, the outermost element of its
 * ".filterconfig". NULL if we have nothing like it. */
json_object *scu_krita_describe_filter(const ScuElement *layer, const ScuElement *settings);
