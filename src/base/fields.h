/* A table of named, typed, bounded values. From one such table come the checking of a JSON object,
 * its schema and help, and (given offsets) its copying to and from a C struct. */
#pragma once

#include "base/json.h"

typedef enum {                   /* in JSON                                        in a struct */
               SCU_FIELD_BOOL,   /* true or false                                  bool */
               SCU_FIELD_INT,    /* a whole number from min to max                 int */
               SCU_FIELD_NUMBER, /* a number from min to max                       double */
               SCU_FIELD_TEXT,   /* a string                                       const char * */
               SCU_FIELD_CHOICE, /* one of `choices`                               an enum */
               SCU_FIELD_COLOR,  /* "#rrggbb", "#rrggbbaa", [r, g, b, a] or null   ScuColor */
               SCU_FIELD_TUPLE,  /* `count` numbers from min to max                double[count] */
               SCU_FIELD_PATH,   /* the name of a file                             const char * */
               SCU_FIELD_LIST,   /* a list, whose items the reader checks          none */
               SCU_FIELD_OBJECT, /* an object, whose members the reader checks     none */
               SCU_FIELD_LAYER,  /* a layer's name or id                           none */
} ScuFieldType;

/* A table ends with a field that has no name. */
typedef struct {
    const char *name;
    ScuFieldType type;
    const char *help;
    bool required;
    const char *fallback; /* JSON text: the value of a command's argument that is left out */
    double min, max;
    const char *const *choices; /* ended by NULL */
    int count;
    size_t offset;
} ScuField;

const ScuField *scu_field_find(const ScuField *fields, const char *name);
bool scu_field_check(const ScuField *field, json_object *value, GError **error);
/* The index of a string among a field's choices, or -1. */
int scu_field_choice(const ScuField *field, json_object *value);

/* Checks that every member of an object is in one of the tables (a list ended by NULL) and is
 * valid, and that none that is required is missing. `what` is their name in errors: "argument". */
bool scu_fields_check(const ScuField *const *tables, json_object *object, const char *what,
                      GError **error);
bool scu_fields_check_member(const ScuField *const *tables, const char *name, json_object *value,
                             const char *what, GError **error);

/* Copies the members that a checked object has into a struct. Text stays the object's. */
void scu_fields_read(const ScuField *fields, json_object *object, void *values);
/* A new object with the struct's values. Given `defaults`, only those that differ from them. */
json_object *scu_fields_write(const ScuField *fields, const void *values, const void *defaults);
bool scu_fields_equal(const ScuField *fields, const void *a, const void *b);

/* A JSON Schema for the objects that scu_fields_check() accepts. */
json_object *scu_fields_schema(const ScuField *const *tables);

/* Null is transparent. */
bool scu_color_from_json(json_object *value, ScuColor *color);
