#include "document/text-layer.h"

#include "text/fonts.h"

static void *parse(json_object *description, GError **error)
{
    return scu_text_new(description, error);
}

static void free_parsed(void *text)
{
    scu_text_free(text);
}

const ScuMemberKind scu_text_member = {"text", .is_required = true, parse, free_parsed};

const ScuText *scu_layer_text(const ScuLayer *layer)
{
    return layer->kind == SCU_LAYER_TEXT ? scu_extras_parsed(&layer->extras, &scu_text_member)
                                         : NULL;
}

bool scu_layer_set_text(ScuLayer *layer, const ScuText *text, GError **error)
{
    g_autoptr(json_object) description = scu_text_describe(text);
    if (!scu_extras_set(&layer->extras, scu_text_member.name, description, error))
        return false;
    layer->kind = SCU_LAYER_TEXT;
    return true;
}

json_object *scu_document_missing_fonts(const ScuDocument *document)
{
    json_object *names = json_object_new_array();
    g_autoptr(GPtrArray) layers = scu_layer_descendants(document->root);
    for (guint i = 0; i < layers->len; i++) {
        const ScuText *text = scu_layer_text(layers->pdata[i]);
        if (text)
            scu_text_list_missing_fonts(text, names, NULL);
    }
    return names;
}
