#include "interact/square.h"

Rig *rig_with_square(void)
{
    Rig *rig = rig_new();
    rig_run(rig, "{'op': 'select.rect', 'rect': [100, 100, 100, 60]}");
    rig_run(rig, "{'op': 'layer.fill', 'color': '#ff0000'}");
    rig_run(rig, "{'op': 'select.none'}");
    rig_prefer(rig, "transform-snaps", "false");
    return rig;
}

void assert_bounds(Rig *rig, const char *op, ScuRect expected, double slack)
{
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': %s}", op);
    const double sides[] = {expected.x, expected.y, expected.width, expected.height};
    double bounds[4];
    g_assert_true(scu_json_read_numbers(json_object_object_get(reply, "rect"), bounds, 4));
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat(fabs(bounds[i] - sides[i]), <=, slack);
}

char *hash_of(Rig *rig)
{
    g_autoptr(json_object) reply = rig_ask(rig, "{'op': 'hash'}");
    return g_strdup(scu_json_get_text(reply, "hash"));
}
