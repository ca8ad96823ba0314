/* One of a brush's settings as a control, whose type, range and unit come from its schema. */
#pragma once

#include "interact/core/curve.h"
#include "interact/core/panel.h"

enum { SCU_MOST_SETTING_CHOICES = 32 };

typedef struct {
    const char *name;
    json_object *schema;
    union {
        bool flag;
        int choice;
        double number;
    };
    ScuCurveEditor levels;
    double factor; /* from its number to the one on show */
    bool shows_curve;
    ScuChoice choices[SCU_MOST_SETTING_CHOICES];
    ScuControl row[3]; /* its own control, and room for the button for its curves */
} ScuSettingRow;

/* Makes its control, and gives that a value of the brush's. `offset` is the struct's in its panel.
 * More than full flow only makes up for a curve that takes some away, so few brushes offer it. */
void scu_setting_row_show(ScuSettingRow *setting, size_t offset, json_object *value,
                          const ScuBrush *brush, ScuKit *kit, bool offers_extra_flow);
/* A new value, in the setting's own terms. */
json_object *scu_setting_row_value(const ScuSettingRow *setting);
