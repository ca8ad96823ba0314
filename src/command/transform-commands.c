#include "command/command.h"

const ScuCommand scu_transform_commands[] = {
    {0},
};
