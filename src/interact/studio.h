/* For the parts of <scumble/studio.h> that an area defines, and for tests. */
#pragma once

#include "interact/core/editor.h"

ScuEditor *scu_studio_editor(ScuStudio *studio);
