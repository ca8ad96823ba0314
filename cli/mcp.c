#include "cli.h"

int mcp_main(const Subcommand *self, G_GNUC_UNUSED char **arguments)
{
    return report_misuse(self, "Not built yet");
}
