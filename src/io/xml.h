/* Small XML documents, such as lists of layers. No entities are expanded and nothing is fetched. */
#pragma once

#include "io/reader.h"
#include "io/zip-file.h"

typedef struct {
    char *name;
    char **keys, **values; /* its attributes */
    GPtrArray *children;   /* of ScuElement */
    GString *text;         /* between its children, or NULL */
} ScuElement;

/* The outermost element of an archive's entry. */
ScuElement *scu_xml_read(ScuZip *zip, const char *name, GError **error);
/* The same for a document in memory, whose name is for errors. */
ScuElement *scu_xml_parse(ScuReader text, const char *name, GError **error);
void scu_element_free(ScuElement *element);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuElement, scu_element_free)

/* These take NULL for the element, and what they give is borrowed. */
const ScuElement *scu_element_child(const ScuElement *element, const char *name);
const char *scu_element_text(const ScuElement *element, const char *key, const char *fallback);
bool scu_element_says(const ScuElement *element, const char *key, const char *value);
/* Finite. A decimal comma will do, as some programs write one. */
double scu_element_number(const ScuElement *element, const char *key, double fallback);
/* Rounded, and kept within what an int can hold. */
int scu_element_int(const ScuElement *element, const char *key, int fallback);

/* Appends UTF-8 that stays text, in an element or an attribute. */
void scu_xml_put_escaped(GString *xml, const char *text);
/* Append ` key="value"`, whatever the text and the locale. */
void scu_xml_put_text(GString *xml, const char *key, const char *text);
void scu_xml_put_number(GString *xml, const char *key, double number);
