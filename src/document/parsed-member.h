/* For a long member, whose kind parses only the parts that an edit has changed. */
#pragma once

#include "document/extras.h"

/* As scu_extras_set(), given the JSON text and what the kind's `parse` would make of it. It takes
 * that even if it fails. */
bool scu_extras_set_parsed(ScuExtras *extras, const ScuMemberKind *kind, const char *text,
                           void *taken, GError **error);
