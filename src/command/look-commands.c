#include "command/command.h"

const ScuCommand scu_look_commands[] = {
    {0},
};
