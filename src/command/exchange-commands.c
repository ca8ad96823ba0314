#include "command/command.h"

const ScuCommand scu_exchange_commands[] = {
    {0},
};
