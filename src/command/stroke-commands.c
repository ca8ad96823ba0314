#include "command/command.h"

const ScuCommand scu_stroke_commands[] = {
    {0},
};
