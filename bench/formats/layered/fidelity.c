/* How nearly the layers of other programs' files, composed by us, match the pictures that those
 * files store: bench-fidelity FILE... Where there is a FILE.png, that is the picture to match. */
#include "exchange/table.h"
#include "formats/layered/likeness.h"

#include <stdio.h>

static ScuDocument *decode(ScuImport import, GError **error)
{
    return import.bytes ? scu_format_decode(&import, error) : NULL;
}

typedef struct {
    int compared, close; /* a file is close if 97% of its pixels are within 8/255 */
} Score;

/* A reader names the stored picture after the import, and gives the layers if there is none. */
static const char stored_name[] = "The stored picture";

static void report(const char *path, Score *score)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GBytes) bytes = scu_file_read(path, &error);
    g_autoptr(ScuDocument) layers = decode((ScuImport){bytes, "", .notes = notes}, &error);
    g_autofree char *beside = g_strconcat(path, ".png", NULL);
    g_autoptr(GBytes) picture = scu_file_read(beside, NULL);
    g_autoptr(ScuDocument) stored =
        layers ? decode((ScuImport){picture ? picture : bytes, stored_name, .merged = true}, &error)
               : NULL;
    g_autofree char *name = g_filename_display_basename(path);
    if (!stored || !g_str_equal(scu_layer_child(stored->root, 0)->props.name, stored_name)) {
        printf("| %s | | | | %s |\n", name, error ? error->message : "It stores no picture.");
        score->compared += error != NULL;
        return;
    }
    Likeness likeness = likeness_of(layers, stored);
    g_autofree char *said = g_strjoinv(" ", (char **)notes->pdata);
    printf("| %s | %.1f | %.1f%% | %.1f%% | %s |\n", name, likeness.worst,
           100 * likeness.share_within_3, 100 * likeness.share_within_8, said);
    score->compared++;
    score->close += likeness.share_within_8 >= 0.97;
}

int main(int count, char **arguments)
{
    printf(
        "| File | Worst, of 255 | Pixels within 3 | Within 8 | Notes |\n|---|--:|--:|--:|---|\n");
    Score score = {0};
    for (int i = 1; i < count; i++)
        report(arguments[i], &score);
    printf("\n%d of %d files have 97%% of their pixels within 8/255.\n", score.close,
           score.compared);
    return 0;
}
