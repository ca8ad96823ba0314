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
     "Moves the light that falls on thick paint, on every layer. What is left out stays as it is, "
     "and the reply has all four settings.",
     SCU_COMMAND_EDIT, set_light, scu_light_fields},
    {"brush.clean",
     "Takes off the paint that the last stroke of a loaded brush left on it, which a stroke with "
     "the setting `dirty` would start with.",
     SCU_COMMAND_EDIT, clean_brush},
    {0},
};
