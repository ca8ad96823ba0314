#include "interact/files/paintings.h"

void scu_resume_painting(ScuEditor *editor)
{
    scu_editor_run(editor, "{'op': 'new', 'width': 3000, 'height': 2000}");
}

void scu_open_painting(ScuEditor *editor, const char *path)
{
    scu_editor_run(editor, "{'op': 'open', 'path': %s}", path);
}

void scu_drop_file(ScuEditor *editor, const char *path)
{
    scu_editor_run(editor, "{'op': 'layer.import', 'path': %s}", path);
}
