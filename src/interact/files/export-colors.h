/* The rows of an export's form that choose its colours. */
#pragma once

#include "interact/core/panel.h"

enum { SCU_EXPORT_COLOR_COUNT = 5 };

/* The start of any form that has them. */
typedef struct {
    ScuPanel panel;
    /* The form sets these: the ScuFormatAbility bits of its format, and whether it is for print. */
    unsigned abilities;
    bool starts_in_cmyk;

    const ScuChoice *wanted; /* NULL until the painter has chosen */
    ScuChoice offered[SCU_EXPORT_COLOR_COUNT + 1];
    int colors, black;
    bool dither;
} ScuColorForm;

extern const ScuControl scu_export_color_controls[];

/* For the form's `refresh`, once it has set its abilities. */
void scu_color_form_refresh(ScuColorForm *form);
bool scu_color_form_is_one_bit(const ScuColorForm *form);
/* Adds its arguments to an export command. */
void scu_color_form_add_to(const ScuColorForm *form, json_object *export);
