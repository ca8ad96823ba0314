/* Working on a book without leaving the canvas. */
#pragma once

#include "interact/core/actions.h"

extern const ScuAction scu_page_actions[];

/* Such as "3 / 12", borrowed until the next dispatch; NULL unless the open painting is a page. */
const char *scu_page_place(ScuEditor *editor);
