#include "command/command.h"

const ScuCommand scu_render_commands[] = {
    {0},
};
