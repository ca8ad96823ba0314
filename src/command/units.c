#include "command/units.h"

#include "document/page.h"

const char *const scu_unit_names[] = {"px", "mm", "cm", "in", "pt", NULL};

double scu_call_pixels(const ScuCall *call, double length, double dpi)
{
    static const double per_inch[] = {0, 25.4, 2.54, 1, 72};
    int unit = scu_arg_choice(call, "unit");
    return unit == SCU_UNIT_PX ? length : length / per_inch[unit] * dpi;
}

int scu_call_bleed(const ScuCall *call, double dpi)
{
    return (int)lrint(
        fmin(scu_call_pixels(call, scu_arg_number(call, "bleed"), dpi), SCU_MAX_SIDE));
}

bool scu_call_set_page(const ScuCall *call, ScuDocument *draft, ScuBox trim, GError **error)
{
    double dpi = draft->canvas.dpi;
    ScuPage page = scu_page_around(trim, scu_call_bleed(call, dpi),
                                   scu_call_pixels(call, scu_arg_number(call, "safe"), dpi));
    if (page.safe.right <= page.safe.left || page.safe.bottom <= page.safe.top)
        return scu_fail(error, SCU_ERROR_INVALID, "The margins leave nothing of the page");
    return scu_document_set_page(draft, &page, error) &&
           (scu_document_page(draft, &page) ||
            scu_fail(error, SCU_ERROR_INVALID, "The trimmed page lies off the canvas"));
}
