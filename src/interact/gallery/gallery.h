/* The page that shows while no painting is open, and the form for a new one. */
#pragma once

#include "interact/core/actions.h"

extern const ScuPanelClass scu_gallery_panel, scu_new_canvas_form;
extern const ScuAction scu_gallery_actions[];

/* These two are for a sandbox. */
extern const ScuPanelClass scu_storage_advice, scu_trash_form;
