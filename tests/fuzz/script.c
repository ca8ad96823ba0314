#include "fuzz.h"

#include "command/command.h"

/* A script may ask for any amount of honest work; these keep the search on the parsing. */
static bool is_small(ScuSession *session)
{
    const ScuCanvas *canvas =
        scu_document_canvas(scu_painting_document(scu_session_painting(session)));
    return canvas->width <= 256 && canvas->height <= 256;
}

static void run_script(GBytes *input)
{
    gsize size;
    const char *data = g_bytes_get_data(input, &size);
    g_autofree char *text = g_strndup(size ? data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 24);

    g_autoptr(ScuSession) session = scu_session_new();
    g_assert_true(scu_session_confine(session, (const char *[]){NULL}, NULL));
    json_object_put(
        scu_session_call_text(session, "{'op':'new','width':70,'height':66}", NULL, NULL));
    for (char **line = lines; *line && is_small(session); line++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(json_object) reply = scu_session_call_text(session, *line, NULL, &error);
        g_assert_true(!reply != !error);
    }
}

static void add_script_seeds(GPtrArray *seeds)
{
    static const char *const scripts[] = {
        "{'op':'new','width':90,'height':70,'background':[1,1,1,0.5]}\n"
        "{'op':'select.ellipse','rect':[4,4,50,40],'feather':3,'mode':'add'}\n"
        "{'op':'layer.fill','color':'#ff000080'}\n{'op':'mask.add'}\n{'op':'mask.invert'}\n"
        "{'op':'layer.add','name':'a'}\n{'op':'layer.set','blend':'hue','clip':true}\n"
        "{'op':'layer.merge_down'}\n{'op':'undo','steps':2}\n{'op':'redo'}\n{'op':'hash'}",
        "{'op':'layer.duplicate'}\n{'op':'layer.group','layers':[3,4],'name':'g'}\n"
        "{'op':'layer.move','layer':3,'above':'g'}\n{'op':'layer.ungroup','layer':'g'}\n"
        "{'op':'layer.select','name':'Layer 1'}\n{'op':'layer.delete'}\n{'op':'layer.flatten'}\n"
        "{'op':'pixel','x':1,'y':2,'from':'canvas'}\n{'op':'info'}",
        "{'op':'stroke','brush':'classic/pen','color':'#102030','radius':3,'seed':1,"
        "'points':[[0,5,5,0.5],[0.1,40,30,1,0.2,0.1],[0.2,60,8,0]],'batch':1}\n"
        "{'op':'fill','x':2,'y':60,'color':[0,1,0,1],'threshold':0.2,'gap':3,'grow':1}\n"
        "{'op':'transform','matrix':[1,0.2,3,0,1,2,0,0,1],'filter':'bicubic'}\n"
        "{'op':'adjust.blur','sigma':2}\n{'op':'render','full':true}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        g_ptr_array_add(seeds, g_bytes_new_static(scripts[i], strlen(scripts[i])));
}

FUZZ_TARGET(script, run_script, add_script_seeds)
