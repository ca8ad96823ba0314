#include "cli.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static const Subcommand subcommands[] = {
    {"run", "SCRIPT", "Run a script of JSON commands, one a line (- is standard input)", 1, 1,
     run_main},
    {"convert", "IN OUT | --to FORMAT IN...", "Convert files, to the format of OUT's extension", 1,
     INT_MAX, convert_main},
    {"book", "FOLDER OUT | PAGE... OUT", "Join pages into one PDF or CBZ, or a webtoon strip", 2,
     INT_MAX, book_main},
    {"info", "FILE", "Show a file's size and layers", 1, 1, info_main},
    {"look", "FILE OUT.png", "Make a quick picture of the canvas, a region or a layer", 2, 2,
     look_main},
    {"brushes", "[FILE]", "List the installed brushes, or those in a brush file", 0, 1,
     brushes_main},
    {"check", "FILE", "Verify a .scumble file, or salvage a damaged one", 1, 1, check_main},
    {"commands", "[NAME...]", "Describe the commands that scripts can use", 0, INT_MAX,
     commands_main},
    {"mcp", "[FOLDER...]", "Serve an AI assistant, with access to these folders only", 0, INT_MAX,
     mcp_main},
};

static void print_help(FILE *stream)
{
    fputs("Usage: scumble COMMAND [OPTION...] ...\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++) {
        fprintf(stream, "  %s %s\n      %s\n", subcommands[i].name, subcommands[i].operands,
                subcommands[i].summary);
    }
    fputs("\n\"scumble COMMAND --help\" lists a command's options, and \"scumble --version\" gives "
          "the version.\nTo paint with a pen, run scumble-studio.\n",
          stream);
}

static int dispatch(char **arguments)
{
    const char *name = arguments[0];
    if (!name) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
        if (arguments[1] && arguments[1][0] != '-')
            return dispatch((char *[]){arguments[1], (char *)"--help", NULL});
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(name, "--version")) {
        puts("scumble " SCU_VERSION);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(subcommands); i++) {
        if (g_str_equal(subcommands[i].name, name))
            return subcommands[i].run(&subcommands[i], arguments);
    }
    fprintf(stderr, "scumble: Unknown command \"%s\"\n\n", name);
    print_help(stderr);
    return EXIT_USAGE;
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    int status = dispatch(argv + 1);
    if (fflush(standard_output()) == 0 && !ferror(standard_output()))
        return status;
    fputs("scumble: Standard output could not be written\n", stderr);
    return EXIT_FAILURE;
}
