/* A control is a row of a panel's table. From that row come its description for any front end, the
 * reading of what the painter gives it, and where its value is kept. */
#pragma once

#include "interact/core/editor.h"

typedef struct ScuPanel ScuPanel;
typedef struct ScuControl ScuControl;

typedef enum {
    /*                         its value in the panel's struct */
    SCU_CONTROL_ACTION,    /* none: a button for the action that has its name */
    SCU_CONTROL_BUTTON,    /* none */
    SCU_CONTROL_TOGGLE,    /* bool */
    SCU_CONTROL_CHOICE,    /* int: one of a few, all on show */
    SCU_CONTROL_DROP_DOWN, /* int: one of a list */
    SCU_CONTROL_SLIDER,    /* double, which can also be typed */
    SCU_CONTROL_NUMBER,    /* double, which is typed or stepped */
    SCU_CONTROL_TEXT,      /* char *, which the panel owns: one line */
    SCU_CONTROL_FONT,      /* char *: a family and a style */
    SCU_CONTROL_SWATCH,    /* ScuColor, in the kit's profile: a button that shows it */
    SCU_CONTROL_PICTURE,   /* ScuPictureValue: a button that shows its panel's thumbnail */
    SCU_CONTROL_CURVE,     /* ScuCurveEditor */
    SCU_CONTROL_PROGRESS,  /* double, from 0 to 1 */
    SCU_CONTROL_LABEL,     /* char *, or none to show its title */
    SCU_CONTROL_SEPARATOR, /* none */
    SCU_CONTROL_GROUP,     /* none: its members, together */
    SCU_CONTROL_MENU,      /* none: a button that pops up its members */
} ScuControlType;

typedef enum {
    SCU_UNIT_NONE,
    SCU_UNIT_COUNT,
    SCU_UNIT_PERCENT, /* 1 shows as 100% */
    SCU_UNIT_PIXELS,
    SCU_UNIT_WHOLE_PIXELS,
    SCU_UNIT_POINTS,
    SCU_UNIT_DEGREES,
} ScuUnit;

/* How values lie along a slider. */
typedef enum { SCU_SCALE_LINEAR, SCU_SCALE_CUBIC, SCU_SCALE_LOGARITHMIC } ScuScale;

/* Of a button that ends a dialog or a tool. */
typedef enum { SCU_ROLE_NONE, SCU_ROLE_ACCEPT, SCU_ROLE_CANCEL, SCU_ROLE_DESTRUCTIVE } ScuRole;

/* A list ends with one that has no title. */
typedef struct {
    const char *title; /* marked with N_() */
    const char *icon;
    const char *value; /* a word for it, as a rule a command's */
} ScuChoice;

/* The panel is asked for the thumbnail {"name": the control's, "revision": ...}. */
typedef struct {
    uint64_t revision; /* differs whenever the picture does */
    bool is_chosen;
} ScuPictureValue;

/* A table ends with a control that has no name. Its functions are given the panel. */
struct ScuControl {
    const char *name;
    ScuControlType type;
    const char *title; /* marked with N_(), like `help`; an action's own by default */
    const char *icon;  /* NAME, for the icon studio-NAME-symbolic; likewise */
    const char *help;
    bool labeled; /* in a bar, its title shows beside its icon */
    bool across;  /* a group's members lie side by side, whatever they are in */
    ScuRole role;

    /* Its value is a member of the panel's struct, or a preference. With both, the member starts as
     * it was last left, and is kept under that key, which need not be a preference. */
    size_t offset;
    const char *setting;

    double min, max; /* a preference brings its own */
    ScuUnit unit;
    ScuScale scale;
    const ScuChoice *choices;
    const ScuControl *members;

    /* It has a new value, or was pressed. */
    void (*changed)(void *panel);
    /* The painter has let go of it after a change: the moment for an undo step. Its `changed`, if
     * it has one, is then a preview, which is ended for it if the drag is cancelled. */
    void (*settled)(void *panel);
    bool (*visible)(void *panel);
    bool (*enabled)(void *panel);
    /* Overrides what is not fixed, such as its title, choices or range, in a copy of the row. Text
     * that it points to must last until the next call. */
    void (*adapt)(void *panel, ScuControl *control);
};

/* The drag of one of a panel's controls. */
typedef struct {
    const ScuControl *row; /* NULL between drags */
    double before;         /* a slider's value */
    bool has_changed, is_cancelled;
} ScuGrip;

/* A button for an action. */
#define SCU_ITEM(name)                                                                             \
    {                                                                                              \
        name, SCU_CONTROL_ACTION                                                                   \
    }
#define SCU_SEPARATOR                                                                              \
    {                                                                                              \
        "-", SCU_CONTROL_SEPARATOR                                                                 \
    }

/* It looks among members too. NULL if there is none. */
const ScuControl *scu_control_find(const ScuControl *controls, const char *name);
/* A new list. */
json_object *scu_controls_describe(ScuPanel *panel, const ScuControl *controls);
/* Acts on a value from the front end, as docs/front-ends.md defines it. */
void scu_control_set(ScuPanel *panel, const ScuControl *row, json_object *input);

/* Puts back the slider that is held. False if there is none. */
bool scu_control_cancel_drag(ScuPanel *panel);
/* For a drag that will never be let go: drops what it has only previewed. */
void scu_control_abandon_drag(ScuPanel *panel);

/* For a panel's first and last moments: takes up the values that were kept, and frees its text. */
void scu_controls_recall(ScuPanel *panel, const ScuControl *controls);
void scu_controls_clear(ScuPanel *panel, const ScuControl *controls);
