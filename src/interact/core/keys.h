/* Shortcuts as they are written in tables and settings: modifiers and a keysym's name, such as
 * "<Control><Shift>z", with "|" between alternatives. */
#pragma once

#include <scumble/studio.h>

/* Whether one of them is that key with just those modifiers. Case makes no difference. */
bool scu_shortcuts_have(const char *shortcuts, const char *name, unsigned held);
/* A new string such as "Ctrl+Shift+Z" for the first of them, or NULL if there is none. */
char *scu_shortcut_label(const char *shortcuts);
/* A new shortcut for a key that was pressed. */
char *scu_shortcut_for_key(const ScuKey *key);
