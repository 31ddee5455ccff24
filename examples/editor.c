/* A level editor in SDL2 and OpenGL: hover, click, Shift-click, box select, a gizmo and drags.
 * Ctrl moves in steps, and Escape cancels. All that concerns raypick's editor is under "Glue". */
#include <SDL.h>
#include <SDL_opengl.h>
#include <raypick/interact.h>
#include <raypick/raypick.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 600, CRATES = 9 };

static rp_scene *scene;
static rp_camera camera = {.size = sizeof camera, .convention = RP_OPENGL};

static void draw_crate(const rp_mat4 *world, double red, double green, double blue) {
    glPushMatrix();
    glMultMatrixd(world->m);
    glBegin(GL_QUADS);
    for (int side = 0; side < 6; side++) {
        double light = (double[]){0.65, 1, 0.8}[side % 3];
        glColor3d(red * light, green * light, blue * light);
        for (int i = 0; i < 4; i++) {
            double corner[3];
            corner[side % 3] = side < 3 ? 0.5 : -0.5;
            corner[(side + 1) % 3] = i < 2 ? 0.5 : -0.5;
            corner[(side + 2) % 3] = i % 3 ? 0.5 : -0.5;
            glVertex3dv(corner);
        }
    }
    glEnd();
    glPopMatrix();
}

static void begin_scene(void) {
    glViewport(0, 0, (int)camera.viewport.width, (int)camera.viewport.height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glLoadMatrixd(camera.projection.m);
    glMultMatrixd(camera.view.m);
}

static void begin_overlay(void) {
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glLineWidth(2);
    glLoadIdentity();
    glOrtho(0, WIDTH, HEIGHT, 0, -1, 1);
}

static void draw_vertices(GLenum mode, const rp_gizmo_vertex *vertices, size_t count) {
    glBegin(mode);
    for (size_t i = 0; i < count; i++) {
        glColor4ubv(vertices[i].rgba);
        glVertex2d(vertices[i].window.x, vertices[i].window.y);
    }
    glEnd();
}

/* ---- Glue ---- */

static rp_editor *editor;
static rp_editor_state state = {.size = sizeof state};
static unsigned modifiers;

static void update_editor(const rp_input *input) {
    const rp_gizmo *gizmo =
        RP_WITH(rp_gizmo, .flags = RP_GIZMO_NO_SHEAR,
                .handles = RP_HANDLES_MOVE | RP_HANDLES_TURN | RP_HANDLES_SCALE);
    const rp_editor_options *options =
        RP_WITH(rp_editor_options, .flags = modifiers & KMOD_SHIFT ? RP_EDITOR_EXTEND : 0,
                .drag_kind = RP_DRAG_PLANE, .drag_axis = {0, 1, 0},
                .pointer = RP_WITH(rp_pointer_options, .gizmo = gizmo),
                .drag = RP_WITH(rp_drag_options, .limit_per_pixel = 0.1,
                                .step = modifiers & KMOD_CTRL ? 0.25 : 0));
    rp_editor_update(editor, scene, &camera, input, options, &state);
}

static void handle_event(const SDL_Event *event) {
    bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (event->type == SDL_MOUSEMOTION) {
        update_editor(RP_WITH(rp_input, .x = event->motion.x + 0.5, .y = event->motion.y + 0.5));
    } else if (is_button && event->button.button == SDL_BUTTON_LEFT) {
        update_editor(RP_WITH(rp_input, .kind = event->button.state ? RP_INPUT_DOWN : RP_INPUT_UP,
                              .x = event->button.x + 0.5, .y = event->button.y + 0.5));
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE) {
        update_editor(RP_WITH(rp_input, .kind = RP_INPUT_CANCEL));
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        modifiers = event->key.keysym.mod;
    }
}

static void draw_frame(void) {
    static rp_gizmo_vertex vertices[RP_MAX_GIZMO_VERTICES];
    size_t count = 0;
    rp_mat4 world;
    update_editor(NULL);
    begin_scene();
    for (rp_id id = 1; rp_scene_get_world(scene, id, &world) == RP_OK; id++) {
        bool selected = rp_selection_contains(rp_editor_selection(editor), id, 0);
        draw_crate(&world, selected ? 0.2 : 0.7, id == state.hovered ? 0.7 : 0.5,
                   selected ? 1 : 0.3);
    }
    begin_overlay();
    glColor4d(0.2, 0.5, 1, 0.3);
    glRectd(state.box[0].x, state.box[0].y, state.box[1].x, state.box[1].y);
    if (state.gizmo) {
        rp_gizmo_lines(state.gizmo, &camera, vertices, RP_MAX_GIZMO_VERTICES, &count);
        draw_vertices(GL_LINES, vertices, count);
        rp_gizmo_triangles(state.gizmo, &camera, vertices, RP_MAX_GIZMO_VERTICES, &count);
        draw_vertices(GL_TRIANGLES, vertices, count);
    }
}

/* ---- The program ---- */

static void print_changes(void) {
    rp_mat4 world;
    if (state.changes & RP_EDITOR_SELECTED) {
        printf("%d selected\n", (int)rp_selection_count(rp_editor_selection(editor), 0));
    }
    for (uint32_t i = 0; state.changes & RP_EDITOR_DROPPED && i < state.moved_count; i++) {
        rp_scene_get_world(scene, state.moved[i], &world);
        printf("object %d is at %.2f %.2f %.2f\n", (int)state.moved[i], world.m[12], world.m[13],
               world.m[14]);
    }
    fflush(stdout);
    state.changes = 0;
}

int main(int argc, char **argv) {
    (void)argc;
    SDL_Window *window = SDL_CreateWindow("raypick editor", 0, 0, WIDTH, HEIGHT,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "%s: %s\n", argv[0], SDL_GetError());
        return 1;
    }
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    camera.viewport = (rp_viewport){0, 0, width, height};
    camera.pixel_ratio = (double)width / WIDTH;
    camera.view =
        rp_look_at((rp_vec3){0, 7, 10}, (rp_vec3){0, 0, 0}, (rp_vec3){0, 1, 0}, RP_OPENGL);
    camera.projection = rp_perspective(0.8, (double)WIDTH / HEIGHT, 0.1, 100, RP_OPENGL);

    rp_geometry *crate = NULL;
    rp_shape_create(RP_WITH(rp_shape_desc, .kind = RP_SHAPE_BOX, .half_size = {0.5, 0.5, 0.5}),
                    &crate);
    rp_scene_create(NULL, &scene);
    for (int i = 0; i < CRATES; i++) {
        int row = i / 3;
        rp_mat4 place = rp_mat4_translation((rp_vec3){3 * (i % 3 - 1), 0, 3 * (row - 1)});
        place = rp_mat4_multiply(place, rp_mat4_rotation((rp_vec3){0, 1, 0}, 0.15 * i));
        rp_scene_add(scene, RP_WITH(rp_object, .geometry = crate, .transform = place), NULL);
    }
    /* A light's icon, 20 pixels wide wherever it is dragged. */
    rp_mat4 icon = rp_mat4_multiply(rp_mat4_translation((rp_vec3){-5, 1, 1.5}),
                                    rp_mat4_scaling((rp_vec3){20, 20, 1}));
    rp_scene_add(scene,
                 RP_WITH(rp_object, .geometry = crate, .transform = icon,
                         .flags = RP_FACE_CAMERA | RP_SCREEN_SIZE),
                 NULL);
    rp_scene_set_camera(scene, &camera);
    rp_editor_create(NULL, &editor);

    for (SDL_Event event; SDL_WaitEvent(&event) && event.type != SDL_QUIT;) {
        handle_event(&event);
        print_changes();
        draw_frame();
        SDL_GL_SwapWindow(window);
    }
    rp_editor_destroy(editor);
    rp_scene_destroy(scene);
    rp_geometry_destroy(crate);
    SDL_Quit();
    return 0;
}
