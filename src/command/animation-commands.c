#include "command/command.h"

const ScuCommand scu_animation_commands[] = {
    {0},
};
