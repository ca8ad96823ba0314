#include "command/command.h"

const ScuCommand scu_painting_commands[] = {
    {0},
};
