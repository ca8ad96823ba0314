/* A pad that also tells its panel what the pen reports. */
#include "canvas/input.h"
#include "panels/panel.h"

G_DECLARE_FINAL_TYPE(StudioPenTester, studio_pen_tester, STUDIO, PEN_TESTER, AdwBin)

struct _StudioPenTester {
    AdwBin parent;
};

G_DEFINE_FINAL_TYPE(StudioPenTester, studio_pen_tester, ADW_TYPE_BIN)

static void report(void *self, const ScuInput *input)
{
    if (input->phase != SCU_LEAVE)
        studio_panel_send(self, "pen",
                          scu_json_format("{'phase': %d, 'device': %d, 'time': %f, 'pressure': %f, "
                                          "'tiltX': %f, 'tiltY': %f, 'held': %u}",
                                          input->phase, input->device, input->time, input->pressure,
                                          input->tilt_x, input->tilt_y, input->held));
}

static void studio_pen_tester_class_init(G_GNUC_UNUSED StudioPenTesterClass *class)
{
}

static void studio_pen_tester_init(StudioPenTester *self)
{
    studio_read_input(GTK_WIDGET(self), report, false);
}
