// Loads the village, adds a tree and three goblins, draws, picks, and writes a PPM.
// Run it from the repository's root. docs/embedding.md has the commands that build it.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "isoframe.h"

enum { WIDTH = 640, HEIGHT = 400, GOBLIN_COUNT = 3 };

static uint8_t pixels[HEIGHT][WIDTH][4];

static void check_status(IsoStatus status) {
    if (status != ISO_OK) {
        fprintf(stderr, "isoframe: %s\n", iso_last_error());
        exit(EXIT_FAILURE);
    }
}

static void add_tree(IsoScene *scene, IsoPair cell) {
    size_t things, trees;
    IsoArt tree;
    check_status(iso_map_find_layer(scene, "things", &things));
    check_status(iso_tileset_load(scene, "assets/data/tiles/trees.tsx", &trees));
    check_status(iso_tileset_art(scene, trees, 0, &tree));
    check_status(iso_map_set_tile(scene, things, cell, tree));
}

static void add_goblins(IsoScene *scene, IsoPoint first) {
    size_t tileset;
    IsoArt art;
    check_status(iso_tileset_load(scene, "assets/data/sprites/goblin.tsx", &tileset));
    check_status(iso_tileset_animation(scene, tileset, "walk", &art));

    IsoSprite goblins[GOBLIN_COUNT];
    for (int i = 0; i < GOBLIN_COUNT; i++) {
        IsoPoint position = {first.x + i, first.y};
        goblins[i] = (IsoSprite){.art = art, .position = position, .facing = i, .id = 100 + i};
    }
    goblins[0].outline = 0xFFFFDC5A;
    check_status(iso_scene_set_sprites(scene, goblins, GOBLIN_COUNT));
}

static bool write_ppm(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) fwrite(pixels[y][x], 3, 1, file);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    IsoScene *scene;
    IsoRenderer *renderer;
    IsoMapInfo map;
    check_status(iso_scene_load("assets/data/village.tmx", &scene));
    check_status(iso_renderer_new(0, &renderer));
    check_status(iso_map_info(scene, &map));

    add_tree(scene, (IsoPair){(int32_t)map.start.x - 3, (int32_t)map.start.y + 1});
    add_goblins(scene, map.start);
    check_status(iso_scene_set_time(scene, 250));

    IsoCamera camera = {.position = map.start};
    IsoSurface surface = {.pixels = pixels, .length = sizeof pixels, .width = WIDTH,
                          .height = HEIGHT, .format = ISO_FORMAT_RGBA};
    check_status(iso_draw(renderer, scene, &camera, &surface));

    IsoThing thing;
    check_status(iso_pick(renderer, scene, (IsoPair){WIDTH / 2, HEIGHT / 2 - 20}, &thing));
    if (thing.kind == ISO_SPRITE) printf("picked sprite %" PRIu64 "\n", thing.id);

    iso_renderer_free(renderer);
    iso_scene_free(scene);
    return write_ppm(argc > 1 ? argv[1] : "village.ppm") ? EXIT_SUCCESS : EXIT_FAILURE;
}
