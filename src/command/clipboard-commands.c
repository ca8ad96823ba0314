#include "command/command.h"

const ScuCommand scu_clipboard_commands[] = {
    {0},
};
