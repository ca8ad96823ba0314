#include "document/numbering.h"

char *scu_numbered_name(const ScuDocument *document, const char *title)
{
    g_autofree char *stem = g_strconcat(title, " ", NULL);
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    guint64 highest = 0;
    for (guint i = 0; i < layers->len; i++) {
        const char *name = scu_layer_props(layers->pdata[i])->name;
        if (g_str_has_prefix(name, stem))
            highest = MAX(highest, strtoul(name + strlen(stem), NULL, 10) % INT_MAX);
    }
    return g_strdup_printf("%s%" G_GUINT64_FORMAT, stem, highest + 1);
}
