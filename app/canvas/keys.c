#include "canvas/input.h"

unsigned studio_read_modifiers(GdkModifierType state)
{
    static const unsigned bits[][2] = {
        {GDK_SHIFT_MASK, SCU_HELD_SHIFT},      {GDK_CONTROL_MASK, SCU_HELD_CONTROL},
        {GDK_ALT_MASK, SCU_HELD_ALT},          {GDK_SUPER_MASK, SCU_HELD_SUPER},
        {GDK_BUTTON1_MASK, SCU_HELD_PRIMARY},  {GDK_BUTTON2_MASK, SCU_HELD_MIDDLE},
        {GDK_BUTTON3_MASK, SCU_HELD_SECONDARY}};
    unsigned held = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(bits); i++)
        held |= state & bits[i][0] ? bits[i][1] : 0;
    return held;
}

/* So that Ctrl+Z works under a Russian or Greek layout, as it does in GTK's own shortcuts. */
static guint latin_keyval(GdkEvent *event, guint keyval)
{
    const gunichar past_latin = 0x250;
    g_autofree GdkKeymapKey *keys = NULL;
    g_autofree guint *keyvals = NULL;
    int count = 0;
    if (gdk_keyval_to_unicode(keyval) >= past_latin)
        gdk_display_map_keycode(gdk_event_get_display(event), gdk_key_event_get_keycode(event),
                                &keys, &keyvals, &count);
    for (int i = 0; i < count; i++) {
        if (keys[i].level == (int)gdk_key_event_get_level(event) && keyvals[i] < 0x80)
            return keyvals[i];
    }
    return keyval;
}

ScuKey studio_read_key(GdkEvent *event)
{
    guint keyval = latin_keyval(event, gdk_key_event_get_keyval(event));
    gunichar symbol = gdk_keyval_to_unicode(keyval);
    GdkModifierType state = gdk_event_get_modifier_state(event);
    const char *name = gdk_keyval_name(gdk_keyval_to_lower(keyval));
    return (ScuKey){g_intern_string(name ? name : ""), studio_read_modifiers(state),
                    state & gdk_key_event_get_consumed_modifiers(event) & GDK_SHIFT_MASK &&
                        g_unichar_isgraph(symbol) && !g_unichar_isalpha(symbol),
                    gdk_event_get_event_type(event) == GDK_KEY_PRESS};
}
