#include "formats/layered/descriptor.h"
#include "io/packing.h"

/* A four-letter code states a length of 0. */
static void put_id(GByteArray *bytes, const char *id)
{
    scu_put_u32(bytes, strlen(id) == 4 ? 0 : (uint32_t)strlen(id));
    scu_put_text(bytes, id);
}

static void start_count(ScuDescriptorWriter *writer)
{
    g_assert(writer->depth < (int)G_N_ELEMENTS(writer->count_at));
    writer->count_at[writer->depth++] = writer->bytes->len;
    scu_put_u32(writer->bytes, 0);
}

static void start_object(ScuDescriptorWriter *writer, const char *class_id)
{
    scu_put_utf16(writer->bytes, "", true); /* its name for people */
    put_id(writer->bytes, class_id);
    start_count(writer);
}

static void start_value(ScuDescriptorWriter *writer, const char *key, const char *type)
{
    size_t at = writer->count_at[writer->depth - 1];
    ScuReader count = {writer->bytes->data + at, sizeof(uint32_t)};
    scu_set_u32(writer->bytes, at, scu_read_u32(&count) + 1);
    if (key)
        put_id(writer->bytes, key);
    scu_put_text(writer->bytes, type);
}

ScuDescriptorWriter scu_descriptor_start(GByteArray *bytes, const char *class_id)
{
    enum { VERSION = 16 };
    ScuDescriptorWriter writer = {bytes};
    scu_put_u32(bytes, VERSION);
    start_object(&writer, class_id);
    return writer;
}

void scu_descriptor_open(ScuDescriptorWriter *writer, const char *key, const char *class_id)
{
    start_value(writer, key, "Objc");
    start_object(writer, class_id);
}

void scu_descriptor_open_list(ScuDescriptorWriter *writer, const char *key)
{
    start_value(writer, key, "VlLs");
    start_count(writer);
}

void scu_descriptor_close(ScuDescriptorWriter *writer)
{
    writer->depth--;
}

void scu_descriptor_bool(ScuDescriptorWriter *writer, const char *key, bool value)
{
    start_value(writer, key, "bool");
    scu_put_u8(writer->bytes, value);
}

void scu_descriptor_int(ScuDescriptorWriter *writer, const char *key, int32_t value)
{
    start_value(writer, key, "long");
    scu_put_u32(writer->bytes, (uint32_t)value);
}

void scu_descriptor_number(ScuDescriptorWriter *writer, const char *key, double value)
{
    start_value(writer, key, "doub");
    scu_put_f64(writer->bytes, value);
}

void scu_descriptor_unit(ScuDescriptorWriter *writer, const char *key, const char *unit,
                         double value)
{
    start_value(writer, key, "UntF");
    scu_put_text(writer->bytes, unit);
    scu_put_f64(writer->bytes, value);
}

void scu_descriptor_text(ScuDescriptorWriter *writer, const char *key, const char *text)
{
    start_value(writer, key, "TEXT");
    scu_put_utf16(writer->bytes, text, true);
}

void scu_descriptor_data(ScuDescriptorWriter *writer, const char *key, ScuReader data)
{
    start_value(writer, key, "tdta");
    scu_put_u32(writer->bytes, (uint32_t)data.left);
    scu_put_reader(writer->bytes, data);
}

void scu_descriptor_enum(ScuDescriptorWriter *writer, const char *key, const char *type,
                         const char *value)
{
    start_value(writer, key, "enum");
    put_id(writer->bytes, type);
    put_id(writer->bytes, value);
}

void scu_descriptor_color(ScuDescriptorWriter *writer, const char *key, ScuColor color)
{
    scu_descriptor_open(writer, key, "RGBC");
    scu_descriptor_number(writer, "Rd  ", color.r * UINT8_MAX);
    scu_descriptor_number(writer, "Grn ", color.g * UINT8_MAX);
    scu_descriptor_number(writer, "Bl  ", color.b * UINT8_MAX);
    scu_descriptor_close(writer);
}
