#include "command/command.h"

const ScuCommand scu_mask_commands[] = {
    {0},
};
