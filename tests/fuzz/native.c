/* Checksums stop nearly every mutation of a native file at the door. So there are three targets:
 * the file's bytes, its rows with their checksums made good, and a packed tile or difference. */
#include "fuzz.h"

#include "document/painting.h"
#include "store/check.h"
#include "store/header.h"
#include "store/parts.h"
#include "store/store.h"
#include "tile/codec.h"
#include "tile/difference.h"

static void attempt(ScuSession *session, const char *command)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) reply = scu_session_call_text(session, command, NULL, &error);
    g_assert_true(!reply != !error);
}

static void look_if_small(ScuSession *session)
{
    const ScuCanvas *canvas = &scu_painting_document(scu_session_painting(session))->canvas;
    if (canvas->width <= 512 && canvas->height <= 512)
        attempt(session, "{'op':'look','max':8}");
}

static void use_file(const char *path, GBytes *input)
{
    g_autoptr(ScuFile) file = scu_file_open(path, NULL);
    if (file)
        scu_file_check(file, &(ScuContents){0}, NULL, NULL);
    g_autoptr(ScuSession) session = scu_session_new();
    g_autoptr(json_object) open = json_tokener_parse("{'op':'open'}");
    json_object_object_add(open, "path", json_object_new_string(path));
    g_autoptr(json_object) opened = scu_session_call(session, open, NULL, NULL);
    if (opened) {
        look_if_small(session);
        attempt(session, "{'op':'redo','steps':9}");
        attempt(session, "{'op':'undo','steps':3}");
        look_if_small(session);
        attempt(session, "{'op':'select.bounds'}");
    }
    /* These wait for the disk, so only some inputs get them. */
    if (g_bytes_hash(input) % 32 != 0)
        return;
    g_autofree char *rescued = fuzz_file("rescued.scumble", NULL);
    g_autoptr(GPtrArray) losses = g_ptr_array_new_with_free_func(g_free);
    scu_file_salvage(path, NULL, rescued, losses, NULL, NULL);
    if (opened) {
        attempt(session, "{'op':'layer.add'}");
        attempt(session, "{'op':'save','history_mb':0}");
    }
}

static char *make_seed_file(void)
{
    static const char *const commands[] = {
        "{'op':'new','width':70,'height':20}",
        "{'op':'select.rect','rect':[2,2,66,9]}",
        "{'op':'layer.fill','color':'#204080'}",
        "{'op':'select.save','name':'s'}",
        "{'op':'mask.add'}",
        "{'op':'layer.group'}",
        "{'op':'animation.set','enabled':true}",
        "{'op':'guides.set','kind':'grid'}",
        "{'op':'undo'}",
    };
    g_autoptr(ScuSession) session = scu_session_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        attempt(session, commands[i]);
    /* With no room for history, it gets frames. */
    char *path = fuzz_file("seed.scumble", NULL);
    ScuPainting *painting = scu_session_painting(session);
    g_assert_true(scu_store_save(painting, path, (ScuSaving){.history_mb = 0}, NULL));
    scu_painting_close(painting);
    attempt(session, "{'op':'layer.ungroup'}");
    attempt(session, "{'op':'layer.fill','color':'#ff000080'}");
    attempt(session, "{'op':'select.all'}");
    attempt(session, "{'op':'layer.fill','color':'#00ff00'}");
    attempt(session, "{'op':'undo'}");
    attempt(session, "{'op':'stroke','radius':2,'points':[[0,3,3,1],[0.1,30,15,1]]}");
    attempt(session, "{'op':'stroke','radius':1,'points':[[0,3,15,1],[0.1,9,9,1]]}");
    ScuDocument *draft = scu_document_copy(scu_painting_document(painting));
    g_autoptr(GBytes) bytes = g_bytes_new_static("bytes", 5);
    g_autoptr(json_object) command = json_tokener_parse("{'op':'layer.set','opacity':0.5}");
    scu_extras_attach(&draft->extras, "font", bytes, SCU_ATTACHED_ALWAYS);
    scu_extras_set(&draft->extras, "later", command, NULL);
    scu_painting_commit(painting, draft, "attach");
    attempt(session, "{'op':'layer.add'}");
    attempt(session, "{'op':'undo'}");
    scu_painting_set_unfinished(painting, scu_unfinished_new_command(command, 0));
    g_assert_true(scu_store_save(painting, path, (ScuSaving){.history_mb = 9}, NULL));
    return path;
}

static void read_file(GBytes *input)
{
    g_autofree char *path = fuzz_file("a.scumble", input);
    use_file(path, input);
}

static void add_file_seeds(GPtrArray *seeds)
{
    g_autofree char *path = make_seed_file();
    char *contents;
    size_t size;
    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    g_ptr_array_add(seeds, g_bytes_new_take(contents, size));
}

FUZZ_TARGET(native_file, read_file, add_file_seeds)

/* The input is rows, each after a ScuPartHeading whose kind is its table. */
static void read_rows(GBytes *input)
{
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    g_autofree char *path = fuzz_file("a.scumble", nothing);
    ScuRows *rows = scu_rows_create(path, path, NULL);
    uint64_t sums[SCU_TABLE_COUNT] = {0};
    size_t left;
    const char *next = g_bytes_get_data(input, &left);
    for (ScuPartHeading heading; left > sizeof heading;) {
        memcpy(&heading, next, sizeof heading);
        size_t size = MIN(heading.size, left - sizeof heading);
        ScuTable table = heading.kind % SCU_TABLE_COUNT;
        scu_rows_put(rows, table, heading.id, next + sizeof heading, size, &sums[table], NULL);
        next += sizeof heading + size;
        left -= sizeof heading + size;
    }
    ScuHeader header;
    if (scu_header_read(rows, &header, NULL, NULL)) {
        header.state_sum = sums[SCU_TABLE_RECORDS] + sums[SCU_TABLE_BLOCKS];
        header.overview_sum = sums[SCU_TABLE_OVERVIEW];
        header.frames_sum = sums[SCU_TABLE_FRAMES];
        scu_header_write(rows, &header, NULL, NULL);
    }
    scu_rows_close(rows);
    use_file(path, input);
}

typedef struct {
    GByteArray *bytes;
    ScuTable table;
} Listing;

static bool list_row(void *context, const ScuRow *row, G_GNUC_UNUSED GError **error)
{
    const Listing *listing = context;
    ScuPartHeading heading = {row->id, listing->table, (uint32_t)row->size};
    g_byte_array_append(listing->bytes, (const uint8_t *)&heading, sizeof heading);
    g_byte_array_append(listing->bytes, row->data, row->size);
    return true;
}

static void add_rows_seeds(GPtrArray *seeds)
{
    g_autofree char *path = make_seed_file();
    g_autoptr(ScuFile) file = scu_file_open(path, NULL);
    g_auto(ScuLoan) loan = scu_file_borrow(file);
    Listing listing = {g_byte_array_new()};
    for (; listing.table < SCU_TABLE_COUNT; listing.table++)
        g_assert_true(
            scu_rows_each(loan.rows, listing.table, 0, INT64_MAX, NULL, list_row, &listing, NULL));
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(listing.bytes));
}

FUZZ_TARGET(native_rows, read_rows, add_rows_seeds)

static void read_tile(GBytes *input)
{
    ScuPixels pixels;
    ScuCoverage coverage;
    scu_pixels_unpack(input, &pixels, NULL);
    scu_coverage_unpack(input, &coverage, NULL);
    ScuPixels base = {0};
    scu_difference_apply(g_bytes_get_data(input, NULL), g_bytes_get_size(input), &base, NULL);
    g_assert_true(scu_pixels_are_valid(&base));
}

static void add_tile_seeds(GPtrArray *seeds)
{
    g_autoptr(ScuTileMap) map = picture_dense((ScuRect){3, 3, 9, 9}, 1, false);
    g_ptr_array_add(seeds, scu_tile_pack(scu_tile_map_get(map, (ScuTilePos){0}), NULL));
    ScuTile *tile = scu_tile_map_get(map, (ScuTilePos){0});
    GByteArray *difference = g_byte_array_new();
    scu_difference_pack(difference, scu_tile_pin(NULL, NULL), scu_tile_pin(tile, NULL));
    scu_tile_unpin(tile);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(difference));
    g_ptr_array_add(seeds, scu_coverage_pack(&(ScuCoverage){{1, 2, 3}}));
}

FUZZ_TARGET(native_tile, read_tile, add_tile_seeds)
