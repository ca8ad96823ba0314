/* A PDF, written a page at a time. Nothing of a page stays in memory. */
#pragma once

#include "formats/format.h"

typedef struct ScuPdf ScuPdf;

/* The output is empty, and is committed by the caller. */
ScuPdf *scu_pdf_new(ScuOutput *output);
void scu_pdf_free(ScuPdf *pdf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScuPdf, scu_pdf_free)

/* The export's canvas as the plan shows it. The label may be NULL. The first page that is in CMYK
 * or grey gives the file its output intent, and later ones must be in the same profile. */
bool scu_pdf_add_page(ScuPdf *pdf, const ScuExport *export, const ScuPlan *plan, const char *label,
                      GError **error);
/* The title may be NULL. */
bool scu_pdf_finish(ScuPdf *pdf, const char *title, bool right_to_left, GError **error);
