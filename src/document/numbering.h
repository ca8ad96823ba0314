#pragma once

#include "document/document.h"

/* A new name such as "Layer 4", after the highest such number in use. */
char *scu_numbered_name(const ScuDocument *document, const char *title);
