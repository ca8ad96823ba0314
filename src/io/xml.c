#include "io/xml.h"

#include <math.h>
#include <string.h>

/* In Krita's files a group takes two levels, and a layer some 400 bytes. */
enum { MAX_SIZE = 16 << 20, MAX_DEPTH = 2 * SCU_MAX_GROUP_DEPTH + 16, MAX_ELEMENTS = 200000 };

typedef struct {
    ScuElement *open[MAX_DEPTH + 1]; /* the first stands for the document */
    int depth, count;
} Parser;

void scu_element_free(ScuElement *element)
{
    g_free(element->name);
    g_strfreev(element->keys);
    g_strfreev(element->values);
    g_ptr_array_unref(element->children);
    if (element->text)
        g_string_free(element->text, true);
    g_free(element);
}

static ScuElement *element_new(const char *name, const char **keys, const char **values)
{
    ScuElement element = {g_strdup(name), g_strdupv((char **)keys), g_strdupv((char **)values),
                          g_ptr_array_new_with_free_func((GDestroyNotify)scu_element_free)};
    return g_memdup2(&element, sizeof element);
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                          const char **keys, const char **values, void *data, GError **error)
{
    Parser *parser = data;
    if (parser->depth == MAX_DEPTH) {
        scu_set_error(error, SCU_ERROR_LIMIT, "Its groups are nested more than %d deep",
                      SCU_MAX_GROUP_DEPTH);
    } else if (++parser->count > MAX_ELEMENTS) {
        scu_set_error(error, SCU_ERROR_LIMIT, "It has more than %d layers", SCU_MAX_LAYERS);
    } else {
        ScuElement *element = element_new(name, keys, values);
        g_ptr_array_add(parser->open[parser->depth]->children, element);
        parser->open[++parser->depth] = element;
    }
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                        void *data, G_GNUC_UNUSED GError **error)
{
    ((Parser *)data)->depth--;
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                     void *data, G_GNUC_UNUSED GError **error)
{
    Parser *parser = data;
    ScuElement *element = parser->open[parser->depth];
    if (element->text)
        g_string_append_len(element->text, text, (gssize)length);
    else if (length > 0)
        element->text = g_string_new_len(text, (gssize)length);
}

ScuElement *scu_xml_read(ScuZip *zip, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = scu_zip_read(zip, name, MAX_SIZE, error);
    return bytes ? scu_xml_parse(scu_reader_of(bytes), name, error) : NULL;
}

/* GMarkup reads on after a CDATA section that is not UTF-8, and sets its error a second time. */
static bool has_unreadable_cdata(ScuReader text)
{
    static const char cdata[] = "<![CDATA[";
    return text.left > 0 && memmem(text.at, text.left, cdata, strlen(cdata)) &&
           !g_utf8_validate_len((const char *)text.at, text.left, NULL);
}

ScuElement *scu_xml_parse(ScuReader text, const char *name, GError **error)
{
    scu_read_tag(&text, "\xef\xbb\xbf");
    if (has_unreadable_cdata(text)) {
        scu_set_error(error, SCU_ERROR_DAMAGED, "Its \"%s\" is damaged. It is not UTF-8", name);
        return NULL;
    }
    g_autoptr(ScuElement) document = element_new(NULL, NULL, NULL);
    Parser parser = {{document}};
    static const GMarkupParser handlers = {start_element, end_element, add_text};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&handlers, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, NULL);
    g_autoptr(GError) fault = NULL;
    if (g_markup_parse_context_parse(context, (const char *)text.at, (gssize)text.left, &fault) &&
        g_markup_parse_context_end_parse(context, &fault) && document->children->len > 0)
        return g_ptr_array_steal_index(document->children, 0);
    if (fault && fault->domain == SCU_ERROR)
        g_propagate_error(error, g_steal_pointer(&fault));
    else
        scu_set_error(error, SCU_ERROR_DAMAGED, "Its \"%s\" is damaged. %s", name,
                      fault ? fault->message : "It has no elements");
    return NULL;
}

const ScuElement *scu_element_child(const ScuElement *element, const char *name)
{
    for (guint i = 0; element && i < element->children->len; i++) {
        const ScuElement *child = element->children->pdata[i];
        if (strcmp(child->name, name) == 0)
            return child;
    }
    return NULL;
}

const char *scu_element_text(const ScuElement *element, const char *key, const char *fallback)
{
    for (int i = 0; element && element->keys[i]; i++) {
        if (strcmp(element->keys[i], key) == 0)
            return element->values[i];
    }
    return fallback;
}

bool scu_element_says(const ScuElement *element, const char *key, const char *value)
{
    return g_strcmp0(scu_element_text(element, key, NULL), value) == 0;
}

double scu_element_number(const ScuElement *element, const char *key, double fallback)
{
    g_autofree char *text = g_strdelimit(g_strdup(scu_element_text(element, key, "")), ",", '.');
    char *end;
    double number = g_ascii_strtod(text, &end);
    return end != text && isfinite(number) ? number : fallback;
}

int scu_element_int(const ScuElement *element, const char *key, int fallback)
{
    double number = scu_element_number(element, key, fallback);
    return (int)rint(CLAMP(number, -INT_MAX, INT_MAX));
}

void scu_xml_put_escaped(GString *xml, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        /* A reader would turn a bare tab or line break into a space, and XML has no way at all to
         * hold the other control characters. */
        if (character < 0x80 && strchr("&<>\"\t\n\r", (int)character))
            g_string_append_printf(xml, "&#%u;", character);
        else if (character < ' ' || character == 0xfffe || character == 0xffff)
            g_string_append_unichar(xml, 0xfffd);
        else
            g_string_append_unichar(xml, character);
    }
}

void scu_xml_put_text(GString *xml, const char *key, const char *text)
{
    g_string_append_printf(xml, " %s=\"", key);
    scu_xml_put_escaped(xml, text);
    g_string_append_c(xml, '"');
}

void scu_xml_put_number(GString *xml, const char *key, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    scu_xml_put_text(xml, key, g_ascii_formatd(text, sizeof text, "%.9g", number));
}
