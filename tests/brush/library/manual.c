/* The manual's tables come from the code. SCUMBLE_WRITE_DOCS=1 makes this test rewrite them. */
#include "brush/library/defaults.h"
#include "brush/library/helpers.h"
#include "io/values.h"

static void put_brushes(GString *text)
{
    g_string_append(text, "| Brush | What it is |\n|---|---|\n");
    for (size_t i = 0; scu_default_brush_name(i); i++) {
        g_autoptr(ScuBrush) brush = find_brush(scu_default_brush_name(i));
        g_string_append_printf(text, "| `%s` | %s |\n", brush->name, brush->description);
    }
}

static void put_values(GString *text, json_object *setting)
{
    json_object *choices = scu_member(setting, "enum");
    json_object *range = scu_member(setting, "items") ? scu_member(setting, "items") : setting;
    for (int i = 0; i < scu_json_length(choices); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               json_object_get_string(scu_item(choices, i)));
    if (scu_member(range, "minimum")) {
        g_string_append_printf(text, "%s to %s", scu_json_text(scu_member(range, "minimum")),
                               scu_json_text(scu_member(range, "maximum")));
    } else if (!choices) {
        g_string_append(text, "true, false");
    }
}

/* libmypaint's settings go by their titles: it has its own help for them. */
static void put_settings(GString *text, bool of_libmypaint)
{
    g_autoptr(json_object) description = scu_brush_settings_describe();
    g_string_append(text,
                    "| Setting | Group | Values | Default | Meaning |\n|---|---|---|---|---|\n");
    json_object_object_foreach(scu_member(description, "settings"), name, setting) {
        if ((scu_field_find(scu_mapping_fields(), name) != NULL) != of_libmypaint)
            continue;
        g_string_append_printf(text, "| `%s` | %s | ", name, scu_member_text(setting, "group", ""));
        put_values(text, setting);
        g_string_append_printf(
            text, " | `%s` | %s |\n", scu_json_text(scu_member(setting, "default")),
            scu_member_text(setting, of_libmypaint ? "title" : "description", ""));
    }
}

static void put_own_settings(GString *text)
{
    put_settings(text, false);
}

static void put_mapping_settings(GString *text)
{
    put_settings(text, true);
}

static void replace_table(GString *manual, const char *name, void (*put)(GString *text))
{
    g_autofree char *marker = g_strdup_printf("<!-- generated: %s -->\n", name);
    const char *start = strstr(manual->str, marker);
    g_assert_nonnull(start);
    start += strlen(marker);
    gssize place = start - manual->str;
    g_autoptr(GString) table = g_string_new("\n");
    put(table);
    g_string_erase(manual, place, strstr(start, "\n<!-- end -->") - start);
    g_string_insert(manual, place, table->str);
}

SCU_TEST(its_tables_are_up_to_date)
{
    g_autofree char *path = test_source("docs/brushes.md");
    g_autofree char *written = NULL;
    g_assert_true(g_file_get_contents(path, &written, NULL, NULL));
    g_autoptr(GString) manual = g_string_new(written);
    replace_table(manual, "brushes", put_brushes);
    replace_table(manual, "settings", put_own_settings);
    replace_table(manual, "libmypaint", put_mapping_settings);
    if (g_getenv("SCUMBLE_WRITE_DOCS"))
        g_assert_true(g_file_set_contents(path, manual->str, -1, NULL));
    else if (!g_str_equal(manual->str, written))
        g_test_fail_printf("docs/brushes.md is out of date: run this with SCUMBLE_WRITE_DOCS=1");
}
