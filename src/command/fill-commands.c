#include "command/command.h"

const ScuCommand scu_fill_commands[] = {
    {0},
};
