#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_file_actions[];
