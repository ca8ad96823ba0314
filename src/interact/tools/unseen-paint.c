#include "interact/tools/unseen-paint.h"

#include "interact/core/messages.h"
#include "shapes/contour.h"
#include "shapes/panels.h"

/* -1 if the layer is not in the group; otherwise whether it and all the groups round it show. */
static int visibility(const ScuLayer *group, ScuLayerId id)
{
    int shows = scu_layer_id(group) == id ? 1 : -1;
    for (int i = 0; shows < 0 && i < scu_layer_child_count(group); i++)
        shows = visibility(scu_layer_child(group, i), id);
    return shows > 0 ? scu_layer_props(group)->visible : shows;
}

void scu_warn_if_layer_is_hidden(ScuEditor *editor)
{
    const ScuDocument *document = scu_editor_document(editor);
    if (visibility(scu_document_root(document), scu_document_active(document)) == 0)
        scu_show_notice(editor, _("This layer is hidden"));
}

static bool misses_own(const GArray *panels, const ScuDocument *document, ScuPoint at)
{
    ScuComicPanel own = scu_comic_panel_holding(panels, document, document->active);
    return own.figure && scu_figure_distance(own.figure, at) > 0;
}

bool scu_misses_own_panel(ScuEditor *editor, ScuPoint at)
{
    const ScuDocument *document = scu_editor_document(editor);
    g_autoptr(GArray) panels = scu_comic_panels_shown(document);
    return misses_own(panels, document, at);
}

bool scu_is_in_other_panel(ScuEditor *editor, ScuPoint at)
{
    const ScuDocument *document = scu_editor_document(editor);
    g_autoptr(GArray) panels = scu_comic_panels_shown(document);
    return misses_own(panels, document, at) && scu_comic_panel_at(panels, at).figure;
}

void scu_warn_of_missed_panel(ScuEditor *editor)
{
    const ScuDocument *document = scu_editor_document(editor);
    g_autoptr(GArray) panels = scu_comic_panels_shown(document);
    ScuComicPanel own = scu_comic_panel_holding(panels, document, document->active);
    if (own.figure)
        scu_show_notice(editor, _("This layer only shows in %s"),
                        scu_document_find(document, own.group)->props.name);
}
