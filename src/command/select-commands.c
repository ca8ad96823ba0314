#include "command/command.h"

const ScuCommand scu_select_commands[] = {
    {0},
};
