#pragma once

#include "interact/core/editor.h"

void scu_resume_painting(ScuEditor *editor);
void scu_open_painting(ScuEditor *editor, const char *path);
void scu_drop_file(ScuEditor *editor, const char *path);
