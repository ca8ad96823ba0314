/* StudioPassThroughBox, for .ui files: a box whose empty parts leave the pointer to what lies under
 * it. */
#include "widgets/basics.h"

G_DECLARE_FINAL_TYPE(StudioPassThroughBox, studio_pass_through_box, STUDIO, PASS_THROUGH_BOX,
                     GtkBox)

struct _StudioPassThroughBox {
    GtkBox parent;
};

G_DEFINE_FINAL_TYPE(StudioPassThroughBox, studio_pass_through_box, GTK_TYPE_BOX)

static void studio_pass_through_box_class_init(StudioPassThroughBoxClass *class)
{
    GTK_WIDGET_CLASS(class)->contains = studio_contains_nothing;
}

static void studio_pass_through_box_init(G_GNUC_UNUSED StudioPassThroughBox *self)
{
}
