#include "command/command.h"

const ScuCommand scu_file_commands[] = {
    {0},
};
