/* The paper's part in the commands `new` and `info`. */
#pragma once

#include "command/command.h"

bool scu_call_start_paper(const ScuCall *call, ScuDocument *draft, GError **error);
json_object *scu_describe_paper(const ScuDocument *document);
