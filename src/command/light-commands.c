#include "brush/loaded-stroke.h"
#include "command/command.h"
#include "document/light.h"

static bool set_light(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    ScuLight light = *scu_document_light(call->draft);
    scu_fields_read(scu_light_fields, call->args, &light);
    scu_document_set_light(call->draft, &light);
    json_object_put(call->reply);
    call->reply = scu_fields_write(scu_light_fields, &light, NULL);
    return true;
}

static bool clean_brush(ScuCall *call, G_GNUC_UNUSED GError **error)
{
    scu_clean_brush(call->draft);
    return true;
}

const ScuCommand scu_light_commands[] = {
    {"light.set",
     "Changes the light on thick paint, for every layer. Settings that are left out stay as they "
     "are, and the reply has all four.",
     SCU_COMMAND_EDIT, set_light, scu_light_fields},
    {"brush.clean",
     "Cleans off the paint that the last stroke left on a loaded brush. A stroke with the `dirty` "
     "setting would otherwise start with it.",
     SCU_COMMAND_EDIT, clean_brush},
    {0},
};
