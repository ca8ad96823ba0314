#include "interact/core/keys.h"

#include "base/error.h"

static const struct {
    const char *tag, *label;
    ScuHeld bit;
} modifiers[] = {{"<Control>", N_("Ctrl"), SCU_HELD_CONTROL},
                 {"<Alt>", N_("Alt"), SCU_HELD_ALT},
                 {"<Super>", N_("Super"), SCU_HELD_SUPER},
                 {"<Shift>", N_("Shift"), SCU_HELD_SHIFT}};

enum { MODIFIERS = SCU_HELD_SHIFT | SCU_HELD_CONTROL | SCU_HELD_ALT | SCU_HELD_SUPER };

static const char *const symbols[][2] = {{"bracketleft", "["},  {"bracketright", "]"},
                                         {"braceleft", "{"},    {"braceright", "}"},
                                         {"plus", "+"},         {"minus", "−"},
                                         {"equal", "="},        {"comma", ","},
                                         {"period", "."},       {"semicolon", ";"},
                                         {"question", "?"},     {"slash", "/"},
                                         {"backslash", "\\"},   {"apostrophe", "'"},
                                         {"grave", "`"},        {"less", "<"},
                                         {"greater", ">"},      {"Return", N_("Enter")},
                                         {"Escape", N_("Esc")}, {"BackSpace", N_("Backspace")}};

typedef struct {
    unsigned held;
    const char *name; /* not ended by a NUL */
    size_t length;
} Shortcut;

static Shortcut parse_first(const char *text)
{
    Shortcut shortcut = {0};
    while (*text == '<' && strchr(text, '>')) {
        for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++)
            shortcut.held |= g_str_has_prefix(text, modifiers[i].tag) ? modifiers[i].bit : 0;
        text = strchr(text, '>') + 1;
    }
    return (Shortcut){shortcut.held, text, strcspn(text, "|")};
}

static bool is_named(Shortcut shortcut, const char *name)
{
    return strlen(name) == shortcut.length &&
           g_ascii_strncasecmp(name, shortcut.name, shortcut.length) == 0;
}

bool scu_shortcuts_have(const char *shortcuts, const char *name, unsigned held)
{
    while (*shortcuts) {
        Shortcut shortcut = parse_first(shortcuts);
        if (shortcut.held == (held & MODIFIERS) && is_named(shortcut, name))
            return true;
        shortcuts = shortcut.name + shortcut.length;
        shortcuts += *shortcuts == '|';
    }
    return false;
}

char *scu_shortcut_label(const char *shortcuts)
{
    Shortcut shortcut = parse_first(shortcuts);
    if (shortcut.length == 0)
        return NULL;
    GString *label = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
        if (shortcut.held & modifiers[i].bit)
            g_string_append_printf(label, "%s+", _(modifiers[i].label));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (is_named(shortcut, symbols[i][0]))
            return g_string_free(g_string_append(label, _(symbols[i][1])), false);
    }
    g_string_append_c(label, g_ascii_toupper(*shortcut.name));
    g_string_append_len(label, shortcut.name + 1, (gssize)shortcut.length - 1);
    return g_strdelimit(g_string_free(label, false), "_", ' ');
}

char *scu_shortcut_for_key(const ScuKey *key)
{
    unsigned held = key->needed_shift ? key->held & ~SCU_HELD_SHIFT : key->held;
    GString *shortcut = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(modifiers); i++) {
        if (held & modifiers[i].bit)
            g_string_append(shortcut, modifiers[i].tag);
    }
    return g_string_free(g_string_append(shortcut, key->name), false);
}
