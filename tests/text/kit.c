#include "text/kit.h"

#include "text/fonts.h"
#include "tile/placement.h"

ScuSession *session_with_text(const char *arguments)
{
    ScuSession *session = test_session(600, 400);
    test_run(session, "{'op':'text','new_layer':true,'font':'DejaVu Sans','x':20,'y':30,%s}",
             arguments);
    return session;
}

const ScuLayer *active_layer(ScuSession *session)
{
    return scu_document_find(test_document(session), test_document(session)->active);
}

json_object *described_text(ScuSession *session)
{
    g_autoptr(json_object) info = test_ask(session, "{'op':'info'}");
    json_object *layers = scu_member(info, "layers");
    for (int i = 0; i < scu_json_length(layers); i++) {
        json_object *layer = scu_item(layers, i);
        if (scu_json_get_int(layer, "id") == scu_json_get_int(info, "active") &&
            g_str_equal(scu_json_get_text(layer, "kind"), "text"))
            return json_object_get(scu_member(layer, "text"));
    }
    return NULL;
}

ScuBox ink_of(ScuSession *session)
{
    ScuRect bounds;
    g_assert_true(scu_paint_bounds(active_layer(session)->pixels, &bounds, NULL));
    return scu_box_of_rect(bounds);
}

bool has_font(const char *family)
{
    ScuFontMatch match;
    g_assert_true(scu_fonts_refresh(NULL) && scu_font_match(&(ScuTextStyle){family}, &match, NULL));
    if (!match.found.is_installed)
        g_test_skip_printf("The font %s is not installed", family);
    return match.found.is_installed;
}
