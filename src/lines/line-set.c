#include "lines/line-set.h"

#include "base/parallel.h"
#include "brush/brush.h"
#include "document/live-layer.h"
#include "document/paper.h"
#include "lines/brushes.h"
#include "lines/drawing.h"

#include <xxhash.h>

#define PAGE_PREFIX "lines/page-"

/* A page is full at either of the first two. Cutting its lines may take it further. */
enum { LINES_IN_PAGE = 64, BYTES_IN_PAGE = 1 << 15, LARGEST_PAGE = 1 << 26 };
#define MOST_BYTES ((uint64_t)1 << 30)

typedef struct {
    const ScuLineRecord *record; /* borrowed from its page; NULL if it is new */
    uint32_t page;
    GPtrArray *replacements; /* of ScuLine; NULL unless it has been changed */
} Entry;

struct ScuLineSet {
    ScuExtras extras;
    GArray *entries;
    guint count; /* of those that were there */
    uint32_t last_id;
    /* The page that new lines go on. */
    uint32_t last_page;
    size_t lines_in_page, bytes_in_page;
    const ScuRect *visible;
};

static Entry *entry_at(const ScuLineSet *set, guint index)
{
    return &g_array_index(set->entries, Entry, index);
}

static char *page_name(uint32_t page)
{
    return g_strdup_printf(PAGE_PREFIX "%08x", page);
}

static void *parse_page(GBytes *bytes, GError **error)
{
    return scu_line_page_read(bytes, error);
}

static const GPtrArray *records_in(ScuAttachment *page, GError **error)
{
    return scu_attachment_parsed(page, parse_page, (GDestroyNotify)g_ptr_array_unref, error);
}

static bool read_page(void *pages, size_t index, GError **error)
{
    return records_in(((GPtrArray *)pages)->pdata[index], error);
}

static uint32_t number_of(const ScuAttachment *page)
{
    return (uint32_t)g_ascii_strtoull(page->name + strlen(PAGE_PREFIX), NULL, 16);
}

static bool check_page(const ScuAttachment *page, GError **error)
{
    g_autofree char *name = page_name(number_of(page));
    return (g_str_equal(name, page->name) && number_of(page) <= INT32_MAX &&
            page->size <= LARGEST_PAGE) ||
           scu_fail(error, SCU_ERROR_DAMAGED, "The list of lines is damaged");
}

/* It has been read. */
static void add_page(ScuLineSet *set, ScuAttachment *page)
{
    const GPtrArray *records = records_in(page, NULL);
    guint first = set->entries->len;
    g_array_set_size(set->entries, first + records->len);
    set->last_page = number_of(page);
    set->lines_in_page = records->len;
    set->bytes_in_page = (size_t)page->size;
    for (guint i = 0; i < records->len; i++)
        *entry_at(set, first + i) = (Entry){records->pdata[i], set->last_page};
}

/* It is worked out only when it is needed, as that visits every line. */
static uint32_t next_id(ScuLineSet *set)
{
    for (guint i = 0, count = set->last_id ? 0 : set->count; i < count; i++)
        set->last_id = MAX(set->last_id, entry_at(set, i)->record->id);
    return ++set->last_id;
}

static bool check_size(uint64_t lines, uint64_t bytes, GError **error)
{
    return (lines <= SCU_MAX_LINES && bytes <= MOST_BYTES) ||
           scu_fail(error, SCU_ERROR_LIMIT, "A layer may have %d lines, which may take %d MB",
                    SCU_MAX_LINES, (int)(MOST_BYTES >> 20));
}

ScuLineSet *scu_line_set_open(const ScuLayer *layer, GError **error)
{
    g_autoptr(ScuLineSet) set = g_new0(ScuLineSet, 1);
    scu_extras_assign(&set->extras, &layer->extras);
    set->entries = g_array_new(false, false, sizeof(Entry));
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    uint64_t bytes = 0;
    for (guint i = 0; i < scu_extras_attachment_count(&set->extras); i++) {
        ScuAttachment *page = set->extras.attachments->pdata[i];
        if (!g_str_has_prefix(page->name, PAGE_PREFIX))
            continue;
        if (!check_page(page, error) || !check_size(0, bytes += page->size, error))
            return NULL;
        g_ptr_array_add(pages, page);
    }
    if (!scu_parallel_try(pages->len, read_page, pages, NULL, error))
        return NULL;
    for (guint i = 0; i < pages->len; i++)
        add_page(set, pages->pdata[i]);
    set->count = set->entries->len;
    if (!check_size(set->count, 0, error))
        return NULL;
    return g_steal_pointer(&set);
}

void scu_line_set_free(ScuLineSet *set)
{
    for (guint i = 0; i < set->entries->len; i++)
        g_clear_pointer(&entry_at(set, i)->replacements, g_ptr_array_unref);
    g_array_unref(set->entries);
    scu_extras_clear(&set->extras);
    g_free(set);
}

guint scu_line_set_count(const ScuLineSet *set)
{
    return set->count;
}

const ScuLineRecord *scu_line_set_record(const ScuLineSet *set, guint index)
{
    return entry_at(set, index)->record;
}

ScuLine *scu_line_set_line(const ScuLineSet *set, guint index)
{
    return scu_line_record_open(scu_line_set_record(set, index));
}

ScuExtras *scu_line_set_brushes(ScuLineSet *set)
{
    return &set->extras;
}

static GPtrArray *list_of(ScuLine *taken)
{
    GPtrArray *list = scu_line_list_new();
    if (taken)
        g_ptr_array_add(list, taken);
    return list;
}

void scu_line_set_split(ScuLineSet *set, guint index, GPtrArray *taken)
{
    Entry *entry = entry_at(set, index);
    g_clear_pointer(&entry->replacements, g_ptr_array_unref);
    entry->replacements = taken;
    for (guint i = 0; i < taken->len; i++)
        ((ScuLine *)taken->pdata[i])->id = i == 0 ? entry->record->id : next_id(set);
}

void scu_line_set_replace(ScuLineSet *set, guint index, ScuLine *taken)
{
    scu_line_set_split(set, index, list_of(taken));
}

void scu_line_set_add(ScuLineSet *set, ScuLine *taken)
{
    enum { BYTES_A_SAMPLE = 24 };
    if (set->lines_in_page >= LINES_IN_PAGE || set->bytes_in_page >= BYTES_IN_PAGE) {
        set->last_page++;
        set->lines_in_page = set->bytes_in_page = 0;
    }
    set->lines_in_page++;
    set->bytes_in_page += (size_t)taken->samples->len * BYTES_A_SAMPLE;
    taken->id = next_id(set);
    g_array_append_vals(set->entries, &(Entry){NULL, set->last_page, list_of(taken)}, 1);
}

void scu_line_set_limit_to_view(ScuLineSet *set, const ScuRect *visible)
{
    set->visible = visible;
}

/* Applying */

/* A record whose tiles are not known yet. */
typedef struct {
    guint index;
    guint first_new_sample; /* those before it are as in the line that it replaces */
} Undrawn;

/* The lines as they are to be. */
typedef struct {
    GPtrArray *records;
    GArray *pages;         /* of each */
    GHashTable *rewritten; /* pages */
    ScuTileMap *dirty;     /* the tiles that may look different */
    GArray *undrawn;       /* of Undrawn */
    ScuRect shown;         /* the tiles that have to be right */
    guint changed, added;
} Outcome;

static void clear_outcome(Outcome *outcome)
{
    g_ptr_array_unref(outcome->records);
    g_array_unref(outcome->pages);
    g_hash_table_unref(outcome->rewritten);
    scu_tile_map_unref(outcome->dirty);
    g_array_unref(outcome->undrawn);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, clear_outcome)

static Outcome empty_outcome(void)
{
    return (Outcome){scu_line_records_new(), g_array_new(false, false, sizeof(uint32_t)),
                     g_hash_table_new(NULL, NULL),
                     .undrawn = g_array_new(false, false, sizeof(Undrawn))};
}

static ScuLineRecord **records_of(const Outcome *outcome)
{
    return (ScuLineRecord **)outcome->records->pdata;
}

/* Those that get a dab from that sample or a later one. */
static void add_tiles(ScuTileMap **tiles, const ScuLineRecord *record, guint first_sample)
{
    for (guint i = 0; record->tiles && i < record->tiles->len; i++) {
        ScuLineTile tile = g_array_index(record->tiles, ScuLineTile, i);
        if (tile.last_sample >= first_sample &&
            !scu_tile_map_get(*tiles, (ScuTilePos){tile.x, tile.y}))
            scu_tile_map_set(tiles, (ScuTilePos){tile.x, tile.y}, scu_coverage_tile_full());
    }
}

static void add_record(Outcome *outcome, uint32_t page, ScuLineRecord *taken,
                       guint first_new_sample)
{
    if (!taken->tiles)
        g_array_append_vals(outcome->undrawn, &(Undrawn){outcome->records->len, first_new_sample},
                            1);
    g_ptr_array_add(outcome->records, taken);
    g_array_append_val(outcome->pages, page);
}

static bool add_entry(Outcome *outcome, const Entry *entry, GError **error)
{
    if (entry->replacements || !entry->record->tiles) {
        g_hash_table_add(outcome->rewritten, GUINT_TO_POINTER(entry->page));
        ++*(entry->record ? &outcome->changed : &outcome->added);
    }
    if (!entry->replacements) {
        add_record(outcome, entry->page, scu_line_record_ref(entry->record), 0);
        return true;
    }
    /* A line that is cut short looks the same up to there. */
    bool was_drawn = entry->record && entry->record->tiles;
    guint shared = 0;
    for (guint i = 0; i < entry->replacements->len; i++) {
        ScuLineRecord *record = scu_line_record_new(entry->replacements->pdata[i], error);
        if (!record)
            return false;
        if (i == 0 && was_drawn)
            shared = scu_line_records_shared_start(entry->record, record);
        add_record(outcome, entry->page, record, i == 0 ? shared : 0);
    }
    if (was_drawn)
        add_tiles(&outcome->dirty, entry->record, shared);
    return true;
}

static bool work_out(const ScuLineSet *set, Outcome *outcome, GError **error)
{
    for (guint i = 0; i < set->entries->len; i++) {
        if (!add_entry(outcome, entry_at(set, i), error))
            return false;
    }
    return check_size(outcome->records->len, 0, error);
}

/* Were it parsed, each of the page's versions in the history would have a copy of every line. */
static void share_records(ScuAttachment *new_page, ScuLineRecord *const *records, guint count)
{
    GPtrArray *list = scu_line_records_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(list, scu_line_record_ref(records[i]));
    new_page->parsed = list;
    new_page->free_parsed = (GDestroyNotify)g_ptr_array_unref;
}

static bool write_pages(ScuLineSet *set, const Outcome *outcome, GError **error)
{
    const uint32_t *pages = (uint32_t *)outcome->pages->data;
    for (guint first = 0, end = 0; first < outcome->records->len; first = end) {
        while (end < outcome->records->len && pages[end] == pages[first])
            end++;
        if (!g_hash_table_remove(outcome->rewritten, GUINT_TO_POINTER(pages[first])))
            continue;
        g_autoptr(GBytes) bytes = scu_line_page_write(records_of(outcome) + first, end - first);
        if (g_bytes_get_size(bytes) > LARGEST_PAGE)
            return scu_fail(error, SCU_ERROR_LIMIT, "These lines are too detailed to be kept");
        g_autofree char *name = page_name(pages[first]);
        scu_extras_attach(&set->extras, name, bytes, SCU_ATTACHED_ALWAYS);
        share_records(scu_extras_attachment(&set->extras, name), records_of(outcome) + first,
                      end - first);
    }
    GHashTableIter emptied_pages;
    g_hash_table_iter_init(&emptied_pages, outcome->rewritten);
    for (void *page; g_hash_table_iter_next(&emptied_pages, &page, NULL);) {
        g_autofree char *name = page_name(GPOINTER_TO_UINT(page));
        scu_extras_attach(&set->extras, name, NULL, SCU_ATTACHED_ALWAYS);
    }
    return true;
}

/* A new set that borrows its keys. */
static GHashTable *brushes_in_use(const Outcome *outcome)
{
    GHashTable *keys = g_hash_table_new(g_int64_hash, g_int64_equal);
    ScuLineRecord **records = records_of(outcome);
    for (guint i = 0; i < outcome->records->len; i++) {
        if (i == 0 || records[i]->style.brush != records[i - 1]->style.brush)
            g_hash_table_add(keys, &records[i]->style.brush);
    }
    return keys;
}

static bool store(ScuLineSet *set, const Outcome *outcome, ScuLayer *layer, GError **error)
{
    if (!write_pages(set, outcome, error))
        return false;
    g_autoptr(GHashTable) keys = brushes_in_use(outcome);
    scu_line_brushes_keep_only(&set->extras, keys);
    scu_extras_assign(&layer->extras, &set->extras);
    return true;
}

bool scu_line_set_apply_undrawn(ScuLineSet *set, ScuLayer *layer, GError **error)
{
    g_auto(Outcome) outcome = empty_outcome();
    return work_out(set, &outcome, error) && store(set, &outcome, layer, error);
}

static bool uses_paper(const ScuLineSet *set, const Outcome *outcome)
{
    g_autoptr(GHashTable) keys = brushes_in_use(outcome);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, keys);
    for (const ScuBrushKey *key; g_hash_table_iter_next(&iterator, (void **)&key, NULL);) {
        const ScuBrush *brush = scu_line_brush_find(&set->extras, *key, NULL);
        if (brush && brush->settings.paper)
            return true;
    }
    return false;
}

/* Tiles on two papers would show their seams, so the layer remembers a hash of its own. */
static bool note_paper(ScuLineSet *set, const Outcome *outcome, const ScuDocument *draft,
                       bool *has_changed, GError **error)
{
    const char *member = scu_lines_member.name;
    *has_changed = false;
    if (!uses_paper(set, outcome))
        return scu_extras_set(&set->extras, member, NULL, error);
    g_autoptr(ScuPaper) paper = scu_document_paper(draft, error);
    if (!paper)
        return false;
    alignas(64) uint16_t heights[SCU_TILE_AREA];
    scu_paper_heights(paper, (ScuTilePos){1, 1}, heights);
    g_autoptr(json_object) now = json_object_new_object();
    json_object_object_add(now, "paper",
                           json_object_new_int((int)(XXH3_64bits(heights, sizeof heights) >> 33)));
    const ScuMember *before = scu_extras_member(&set->extras, member);
    *has_changed = before && !g_str_equal(before->text, scu_json_text(now));
    return scu_extras_set(&set->extras, member, now, error);
}

static bool draw_all(ScuLineDrawing drawing, Outcome *outcome, ScuTileMap **map, GError **error)
{
    ScuLineRecord **records = records_of(outcome);
    for (guint i = 0; i < outcome->records->len; i++) {
        g_autoptr(ScuLineRecord) measured = records[i];
        records[i] = scu_line_record_with_tiles(measured, NULL);
        g_hash_table_add(outcome->rewritten,
                         GUINT_TO_POINTER(g_array_index(outcome->pages, uint32_t, i)));
    }
    scu_tile_map_replace(map, NULL);
    drawing.wants_all = true;
    return scu_lines_draw(&drawing, records, outcome->records->len, map, error);
}

static bool draw_added(ScuLineDrawing drawing, Outcome *outcome, ScuTileMap **map, GError **error)
{
    drawing.wants_all = true;
    return scu_lines_draw(&drawing, records_of(outcome) + outcome->records->len - outcome->added,
                          outcome->added, map, error);
}

/* The new lines are first measured, and then every line is drawn where they are or the old were. */
static bool draw_changed(ScuLineDrawing drawing, Outcome *outcome, ScuTileMap **map, GError **error)
{
    ScuLineRecord **records = records_of(outcome);
    guint count = outcome->records->len;
    ScuProgress *progress = g_steal_pointer(&drawing.progress);
    if (!scu_lines_draw(&drawing, records, count, map, error))
        return false;
    for (guint i = 0; i < outcome->undrawn->len; i++) {
        Undrawn line = g_array_index(outcome->undrawn, Undrawn, i);
        add_tiles(&outcome->dirty, records[line.index], line.first_new_sample);
    }
    g_autoptr(GArray) shown = scu_tile_map_list(outcome->dirty, outcome->shown);
    g_autoptr(ScuTileMap) wanted = NULL;
    for (guint i = 0; i < shown->len; i++)
        scu_tile_map_set(&wanted, g_array_index(shown, ScuTileEntry, i).pos,
                         scu_coverage_tile_full());
    scu_tile_map_remove_all(map, wanted);
    drawing.wanted = wanted;
    drawing.progress = progress;
    return scu_lines_draw(&drawing, records, count, map, error);
}

bool scu_line_set_apply(ScuLineSet *set, const ScuDocument *draft, ScuLayer *layer,
                        bool redraws_all, ScuProgress *progress, GError **error)
{
    g_auto(Outcome) outcome = empty_outcome();
    bool has_new_paper;
    if (!work_out(set, &outcome, error) || !note_paper(set, &outcome, draft, &has_new_paper, error))
        return false;
    outcome.shown = set->visible ? scu_tiles_touching(*set->visible) : SCU_ALL_TILES;
    redraws_all |= has_new_paper || 2 * outcome.changed > set->count;
    ScuLineDrawing drawing = {draft, &set->extras, .progress = progress};
    __auto_type draw = redraws_all ? draw_all : outcome.changed > 0 ? draw_changed : draw_added;
    if (!draw(drawing, &outcome, &layer->pixels, error) || !store(set, &outcome, layer, error))
        return false;
    scu_live_layer_mark_drawn(layer);
    return true;
}
