#include "command/command.h"

const ScuCommand scu_canvas_commands[] = {
    {0},
};
