#include "command/command.h"

const ScuCommand scu_adjust_commands[] = {
    {0},
};
