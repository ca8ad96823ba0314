/* Finding and describing commands. */
#pragma once

#include "command/command.h"

const ScuCommand *scu_command_find(const char *name, GError **error);

/* The tables of a command's arguments, ended by NULL. */
typedef struct {
    const ScuField *tables[5];
} ScuArgumentTables;

ScuArgumentTables scu_command_arguments(const ScuCommand *command);
