#include "command/command.h"

const ScuCommand scu_layer_commands[] = {
    {0},
};
