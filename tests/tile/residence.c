#include "support/test.h"

#include "base/error.h"
#include "tile/backing.h"
#include "tile/codec.h"
#include "tile/pool.h"
#include "tile/residence.h"

#include <scumble/store.h>

enum { BUDGET = 1 << 20, TILES = 100, THREADS = 4 };

typedef struct {
    ScuTile *tiles[TILES];
    guint digests[TILES];
} Heap;

static guint digest_of(ScuTile *tile)
{
    const ScuPixels *pixels = scu_tile_pin(tile, NULL);
    guint digest = 0;
    for (int i = 0; i < SCU_TILE_AREA; i += 7)
        digest = 31 * digest + pixels->plane[i % SCU_CHANNELS][i];
    scu_tile_unpin(tile);
    return digest;
}

static Heap heap_new(void)
{
    scu_set_memory_budget(BUDGET);
    Heap heap;
    for (int i = 0; i < TILES; i++) {
        heap.tiles[i] = picture_noise_tile(i);
        heap.digests[i] = digest_of(heap.tiles[i]);
    }
    return heap;
}

static void heap_clear(Heap *heap)
{
    for (int i = 0; i < TILES; i++)
        scu_tile_unref(heap->tiles[i]);
    scu_set_memory_budget(0);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heap, heap_clear)

static void *read_at_random(void *data)
{
    const Heap *heap = data;
    g_autoptr(GRand) rand = g_rand_new_with_seed(GPOINTER_TO_UINT(g_thread_self()));
    for (int round = 0; round < 600; round++) {
        int i = g_rand_int_range(rand, 0, round % 2 ? TILES : 30);
        scu_tile_prefetch(heap->tiles[(i + 1) % TILES]);
        g_assert_cmpuint(digest_of(heap->tiles[i]), ==, heap->digests[i]);
    }
    return NULL;
}

SCU_TEST(threads_share_more_tiles_than_the_budget_holds)
{
    g_auto(Heap) heap = heap_new();
    g_assert_cmpuint(scu_pool_bytes() + scu_backing_bytes(), <=, BUDGET);
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        threads[i] = g_thread_new("reader", read_at_random, &heap);
    for (int i = 0; i < THREADS; i++)
        g_thread_join(threads[i]);
    g_assert_cmpuint(scu_pool_bytes() + scu_backing_bytes(), <=,
                     BUDGET + THREADS * sizeof(ScuPixels));
}

SCU_TEST(a_pinned_tile_stays_put)
{
    g_autoptr(ScuTile) tile = picture_noise_tile(1000);
    const ScuPixels *pixels = scu_tile_pin(tile, NULL);
    ScuPixels before = *pixels;
    g_auto(Heap) heap G_GNUC_UNUSED = heap_new();
    g_assert_cmpmem(pixels->plane, sizeof before, before.plane, sizeof before);
    scu_tile_unpin(tile);
}

/* In a process of its own, as the prefetching thread may still hold an earlier test's tiles, which
 * keep their temporary file open. */
SCU_TEST(with_nowhere_to_set_them_aside_tiles_stay_in_memory)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    g_autofree char *parent = g_path_get_dirname(g_get_user_cache_dir());
    g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
    g_assert_true(g_file_set_contents(g_get_user_cache_dir(), "no folder", -1, NULL));
    g_auto(Heap) heap = heap_new();
    g_assert_cmpuint(scu_backing_bytes(), >, BUDGET);
    read_at_random(&heap);
}

typedef struct {
    ScuBacking backing;
    GBytes *packed; /* NULL while it cannot be read */
} Flaky;

static GBytes *read_flaky(const ScuBacking *backing, GError **error)
{
    GBytes *packed = ((const Flaky *)backing)->packed;
    return packed || scu_fail(error, SCU_ERROR_IO, "Unplugged") ? g_bytes_ref(packed) : NULL;
}

static void free_flaky(ScuBacking *backing)
{
    g_bytes_unref(((Flaky *)backing)->packed);
    g_free(backing);
}

static ScuTile *flaky_tile(GBytes *packed, Flaky **flaky)
{
    static const ScuBackingKind kind = {read_flaky, free_flaky};
    *flaky = g_new(Flaky, 1);
    scu_backing_init(&(*flaky)->backing, &kind);
    (*flaky)->packed = packed ? g_bytes_ref(packed) : NULL;
    return scu_tile_new_backed(&(*flaky)->backing, false);
}

SCU_TEST(a_pin_that_failed_can_be_tried_again_and_a_prefetch_is_served)
{
    g_autoptr(ScuTile) original = picture_noise_tile(1);
    Flaky *flaky;
    g_autoptr(ScuTile) tile = flaky_tile(NULL, &flaky);
    g_autoptr(GError) error = NULL;
    g_assert_null(scu_tile_pin(tile, &error));
    g_assert_error(error, SCU_ERROR, SCU_ERROR_IO);

    flaky->packed = scu_tile_pack(original, NULL);
    scu_tile_prefetch(tile);
    for (int waited = 0; !scu_tile_is_resident(tile); waited++) {
        g_assert_cmpint(waited, <, 60000);
        g_usleep(1000);
    }
    g_assert_cmpuint(digest_of(tile), ==, digest_of(original));
}

SCU_TEST(tiles_that_are_read_once_stream_through_a_small_window)
{
    enum { COUNT = 400, WIDE_BUDGET = 32 << 20 };
    scu_set_memory_budget(WIDE_BUDGET);
    g_autoptr(ScuTile) warm = picture_noise_tile(1);
    g_autoptr(GBytes) packed = scu_tile_pack(warm, NULL);
    g_autoptr(ScuTileMap) map = NULL;
    size_t before = scu_pool_bytes();
    for (int i = 0; i < COUNT; i++) {
        ScuTile *tile = flaky_tile(packed, &(Flaky *){NULL});
        scu_tile_map_set(&map, (ScuTilePos){i, 0}, tile);
        digest_of(tile);
    }
    g_assert_cmpuint(scu_pool_bytes() - before, <, COUNT / 4 * sizeof(ScuPixels));
    g_assert_true(scu_tile_is_resident(warm));
    scu_set_memory_budget(0);
}

SCU_TEST(the_end_of_a_pass_drops_a_tile_that_was_pinned_twice)
{
    g_autoptr(ScuTile) original = picture_noise_tile(1);
    g_autoptr(GBytes) packed = scu_tile_pack(original, NULL);
    g_autoptr(ScuTile) passing = scu_tile_new_backed(scu_backing_new(packed), false);
    for (int pins = 0; pins < 2; pins++)
        g_assert_cmpuint(digest_of(passing), ==, digest_of(original));
    scu_tile_end_pass(passing);
    g_assert_false(scu_tile_is_resident(passing));
    g_assert_cmpuint(digest_of(passing), ==, digest_of(original));
}
