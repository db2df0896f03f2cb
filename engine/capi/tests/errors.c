// Passes invalid arguments, and checks each status and message, and that the call had no effect.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "isoframe.h"

enum { SIDE = 20, BYTES = 4 * SIDE * SIDE };

static int pass_count, failure_count;

#define EXPECT(condition) record_check(condition, #condition, __LINE__)
#define EXPECT_OK(call) EXPECT((call) == ISO_OK)
#define EXPECT_ERROR(call, status, substring) EXPECT((call) == (status) && strstr(iso_last_error(), substring))
#define EXPECT_NULL_ERROR(name, call) EXPECT_ERROR(call, ISO_NULL_POINTER, name " is null")
#define EXPECT_BAD_ARGUMENT(call, substring) EXPECT_ERROR(call, ISO_BAD_ARGUMENT, substring)

static void record_check(bool condition, const char *source, int line) {
    if (!condition) fprintf(stderr, "line %d: %s (last error: %s)\n", line, source, iso_last_error());
    condition ? pass_count++ : failure_count++;
}

static const uint8_t RED[4] = {255, 0, 0, 255};
static const IsoPair ORIGIN = {0, 0}, SIZE = {SIDE, SIDE};

static void test_constructors(void) {
    IsoScene *scene = NULL;
    IsoRenderer *renderer = NULL;
    EXPECT(strcmp(iso_last_error(), "") == 0);
    EXPECT_NULL_ERROR("out", iso_scene_new(ISO_GRID_DIAMOND, 64, 32, NULL));
    EXPECT_BAD_ARGUMENT(iso_scene_new(99, 64, 32, &scene), "grid is 99");
    EXPECT_BAD_ARGUMENT(iso_scene_new(ISO_GRID_SQUARE, 0, 32, &scene), "0x32");
    EXPECT_NULL_ERROR("path", iso_scene_load(NULL, &scene));
    EXPECT_BAD_ARGUMENT(iso_scene_load("\xFF.tmx", &scene), "not UTF-8");
    EXPECT_ERROR(iso_scene_load("nowhere.tmx", &scene), ISO_LOAD_FAILED, "nowhere.tmx");
    EXPECT_BAD_ARGUMENT(iso_renderer_new(UINT32_MAX, &renderer), "threads");
    EXPECT(!scene && !renderer);
    iso_scene_free(NULL);
    iso_renderer_free(NULL);
    EXPECT_NULL_ERROR("scene", iso_scene_set_time(NULL, 0));
}

static void test_art(IsoScene *scene, IsoArt red) {
    IsoArt created = 0;
    size_t tileset;
    EXPECT_NULL_ERROR("rgba", iso_art_add(scene, 1, 1, NULL, 4, &created));
    EXPECT_BAD_ARGUMENT(iso_art_add(scene, 2, 1, RED, 4, &created), "need 8 bytes");
    EXPECT_BAD_ARGUMENT(iso_art_add(scene, 1, 1, RED, SIZE_MAX, &created), "too large");
    EXPECT_BAD_ARGUMENT(iso_art_add_animation(scene, NULL, 0, false, &created), "at least one");
    EXPECT_BAD_ARGUMENT(iso_art_add_animation(scene, &(IsoFrame){0, 100}, 1, false, &created), "not an art ID");
    EXPECT_ERROR(iso_art_load(scene, "nowhere.png", &created), ISO_LOAD_FAILED, "nowhere.png");
    EXPECT_ERROR(iso_tileset_load(scene, "nowhere.tsx", &tileset), ISO_LOAD_FAILED, "nowhere.tsx");
    EXPECT_BAD_ARGUMENT(iso_tileset_art(scene, 7, 0, &created), "no tileset 7");
    EXPECT(created == 0);
    EXPECT_OK(iso_art_add_animation(scene, &(IsoFrame){red, 100}, 1, true, &created));
    EXPECT_OK(iso_art_free(scene, created));
    EXPECT_BAD_ARGUMENT(iso_art_free(scene, created), "not in this scene");
    EXPECT_BAD_ARGUMENT(iso_art_set_offset(scene, created, 1, 1), "not in this scene");
}

static void test_cells(IsoScene *scene, IsoArt red) {
    size_t layer;
    IsoTile tile, flipped = red | 0x80000000;
    IsoPair far = {-70000, 70000}, cell;
    IsoPoint centre, pixel;
    EXPECT_BAD_ARGUMENT(iso_map_set_tile(scene, 0, far, red), "no layer at index 0");
    EXPECT_BAD_ARGUMENT(iso_map_find_layer(scene, "floor", &layer), "floor");
    EXPECT_OK(iso_map_add_layer(scene, "floor", 0, &layer));
    EXPECT_OK(iso_map_set_tile(scene, layer, far, flipped));
    EXPECT_BAD_ARGUMENT(iso_map_set_tile(scene, layer, far, 0x80000000), "not an art ID");
    EXPECT(iso_map_tile(scene, layer, far, &tile) == ISO_OK && tile == flipped);
    EXPECT_OK(iso_map_set_tile(scene, layer, far, 0));
    EXPECT(iso_map_tile(scene, layer, far, &tile) == ISO_OK && tile == 0);

    EXPECT_OK(iso_map_centre(scene, far, &centre));
    IsoCamera camera = {.position = centre, .zoom = 2};
    EXPECT_OK(iso_camera_to_screen(scene, &camera, SIZE, centre, 3, &pixel));
    EXPECT(pixel.x == SIDE / 2 && pixel.y == SIDE / 2 - 6);
    EXPECT_OK(iso_camera_cell_at(scene, &camera, SIZE, (IsoPair){SIDE / 2, SIDE / 2}, &cell));
    EXPECT(cell.x == far.x && cell.y == far.y);
    EXPECT_NULL_ERROR("camera", iso_camera_cell_at(scene, NULL, SIZE, ORIGIN, &cell));
}

static void test_invalid_surfaces(IsoRenderer *renderer, IsoScene *scene, IsoSurface valid) {
    IsoCamera camera = {0};
    IsoSurface null_pixels = valid, short_by_one = valid, narrow = valid, wide = valid, unknown = valid;
    null_pixels.pixels = NULL, short_by_one.length--, narrow.stride = 4, wide.stride = SIZE_MAX;
    unknown.format = 99;
    memset(valid.pixels, 7, BYTES);
    EXPECT_NULL_ERROR("renderer", iso_draw(NULL, scene, &camera, &valid));
    EXPECT_NULL_ERROR("scene", iso_draw(renderer, NULL, &camera, &valid));
    EXPECT_NULL_ERROR("camera", iso_draw(renderer, scene, NULL, &valid));
    EXPECT_NULL_ERROR("surface", iso_draw(renderer, scene, &camera, NULL));
    EXPECT_NULL_ERROR("pixels", iso_draw(renderer, scene, &camera, &null_pixels));
    EXPECT_BAD_ARGUMENT(iso_draw(renderer, scene, &camera, &short_by_one), "has 1599");
    EXPECT_BAD_ARGUMENT(iso_draw(renderer, scene, &camera, &narrow), "stride");
    EXPECT_BAD_ARGUMENT(iso_draw(renderer, scene, &camera, &wide), "has 1600");
    EXPECT_BAD_ARGUMENT(iso_draw(renderer, scene, &camera, &unknown), "format is 99");
    uint8_t *bytes = valid.pixels;
    EXPECT(bytes[0] == 7 && memcmp(bytes, bytes + 1, BYTES - 1) == 0);
}

// The sprite covers the buffer's last pixel, where valgrind would see any write beyond it.
static void test_frames(IsoRenderer *renderer, IsoScene *scene, IsoSurface surface, IsoArt red) {
    IsoCamera camera = {0};
    IsoSprite sprites[] = {{.art = red, .id = 5}, {.art = red, .position = {NAN, INFINITY}}};
    IsoThing thing;
    IsoChanged changed;
    EXPECT_OK(iso_art_set_offset(scene, red, SIDE / 2 - 1, SIDE / 2));
    EXPECT_OK(iso_scene_set_sprites(scene, NULL, 0));
    EXPECT_OK(iso_scene_set_sprites(scene, sprites, 2));
    EXPECT_NULL_ERROR("sprites", iso_scene_set_sprites(scene, NULL, 2));
    EXPECT_BAD_ARGUMENT(iso_scene_set_sprites(scene, &(IsoSprite){.art = red, .level = 9}, 1), "level is 9");
    EXPECT_BAD_ARGUMENT(iso_scene_set_sprites(scene, &(IsoSprite){0}, 1), "not an art ID");

    EXPECT_OK(iso_draw(renderer, scene, &camera, &surface));
    EXPECT(((uint32_t *)surface.pixels)[SIDE * SIDE - 1] == 0xFF0000);
    EXPECT_OK(iso_pick(renderer, scene, (IsoPair){SIDE - 1, SIDE - 1}, &thing));
    EXPECT(thing.kind == ISO_SPRITE && thing.id == 5);
    EXPECT_OK(iso_pick(renderer, scene, (IsoPair){INT32_MIN, INT32_MAX}, &thing));
    EXPECT(thing.kind == ISO_NOTHING);
    EXPECT(iso_changed(renderer, &changed) == ISO_OK && changed.rects[0].width == SIDE);

    surface.age = 1;
    EXPECT_OK(iso_draw(renderer, scene, &camera, &surface));
    EXPECT_OK(iso_draw(renderer, scene, &camera, &surface));
    EXPECT(iso_changed(renderer, &changed) == ISO_OK && changed.count == 0);
    EXPECT_OK(iso_draw(renderer, scene, &(IsoCamera){.position = {NAN, 1e300}, .zoom = -1}, &surface));
}

static void test_alpha_formats(IsoRenderer *renderer, IsoScene *scene, IsoSurface surface) {
    IsoCamera camera = {.background = 0x80FF0000, .own_background = true};
    surface.format = ISO_FORMAT_RGBA;
    EXPECT_OK(iso_draw(renderer, scene, &camera, &surface));
    EXPECT(memcmp(surface.pixels, (uint8_t[]){128, 0, 0, 128}, 4) == 0);
    surface.format = ISO_FORMAT_RGBA_STRAIGHT;
    EXPECT_OK(iso_draw(renderer, scene, &camera, &surface));
    EXPECT(memcmp(surface.pixels, (uint8_t[]){255, 0, 0, 128}, 4) == 0);
}

int main(void) {
    IsoScene *scene;
    IsoRenderer *renderer;
    IsoArt red;
    IsoSurface surface = {.pixels = malloc(BYTES), .length = BYTES, .width = SIDE, .height = SIDE};
    test_constructors();
    EXPECT_OK(iso_scene_new(ISO_GRID_DIAMOND, 64, 32, &scene));
    EXPECT_OK(iso_renderer_new(2, &renderer));
    EXPECT_OK(iso_art_add(scene, 1, 1, RED, sizeof RED, &red));
    test_art(scene, red);
    test_cells(scene, red);
    test_invalid_surfaces(renderer, scene, surface);
    test_frames(renderer, scene, surface, red);
    test_alpha_formats(renderer, scene, surface);
    iso_renderer_free(renderer);
    iso_scene_free(scene);
    free(surface.pixels);
    printf("%d passed, %d failed\n", pass_count, failure_count);
    return failure_count ? EXIT_FAILURE : EXIT_SUCCESS;
}
