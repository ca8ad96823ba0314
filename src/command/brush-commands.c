#include "command/command.h"

const ScuCommand scu_brush_commands[] = {
    {0},
};
