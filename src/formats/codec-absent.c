#include "base/error.h"
#include "formats/codec.h"

ScuDocument *scu_codec_read(const ScuFormat *format, const ScuImport *import G_GNUC_UNUSED,
                            GError **error)
{
    scu_set_error(error, SCU_ERROR_UNSUPPORTED,
                  "Reading %s needs libvips, and this Scumble was built without it. Convert the "
                  "file to PNG first",
                  format->info.name);
    return NULL;
}

bool scu_codec_write(const ScuFormat *format, const ScuExport *export G_GNUC_UNUSED,
                     ScuOutput *output G_GNUC_UNUSED, GError **error)
{
    return scu_fail(error, SCU_ERROR_UNSUPPORTED,
                    "Writing %s needs libvips, and this Scumble was built without it. Export as "
                    "PNG or APNG",
                    format->info.name);
}
