/* The keyboard's half of input.h. */
#include "common/repeat.h"
#include "common/vec3.h"
#include "input.h"
#include "subject.h"

static const double RUN_FACTOR = 4;
static const double TAP_SECONDS = 1.0 / 60;

/* By place on the keyboard, so that they stay a cluster in any layout. */
static const struct {
    SDL_Scancode key;
    rp_vec3 direction;
} WALK_KEYS[] = {{SDL_SCANCODE_W, {0, 0, 1}},  {SDL_SCANCODE_UP, {0, 0, 1}},
                 {SDL_SCANCODE_S, {0, 0, -1}}, {SDL_SCANCODE_DOWN, {0, 0, -1}},
                 {SDL_SCANCODE_D, {1, 0, 0}},  {SDL_SCANCODE_RIGHT, {1, 0, 0}},
                 {SDL_SCANCODE_A, {-1, 0, 0}}, {SDL_SCANCODE_LEFT, {-1, 0, 0}},
                 {SDL_SCANCODE_E, {0, 1, 0}},  {SDL_SCANCODE_Q, {0, -1, 0}}};

enum { WALK_KEY_COUNT = sizeof WALK_KEYS / sizeof *WALK_KEYS, TOOL_COUNT = TOOL_SECTION + 1 };

static void on_escape(input_state *input, session *view) {
    if (input->button) {
        input_cancel(input, view);
        return;
    }
    subject_choose(view, 0);
    view->ray.shown = false;
    if (view->active_tool->clear) {
        view->active_tool->clear(view);
    }
}

/* The last click, or if there was none, what is under the cursor. */
static const pick_record *last_pick(session *view) {
    if (!view->picked.made && !view->hovered.made) {
        session_say(view, "Click somewhere first.");
        return NULL;
    }
    return view->picked.made ? &view->picked : &view->hovered;
}

static void print_command(session *view) {
    const pick_record *pick = last_pick(view);
    if (!pick) {
        return;
    }
    /* With --json, standard output holds nothing else. */
    print_pick_command(view->options.json ? stderr : stdout, &pick->options, &pick->camera,
                       pick->point);
    session_flush(view);
    session_say(
        view, view->move.step_count || view->tree.changed
                  ? "The command is in the terminal. It knows nothing of what was moved or hidden."
                  : "The command that repeats this pick is in the terminal.");
}

static void toggle_ray(session *view) {
    const pick_record *pick = view->ray.shown ? NULL : last_pick(view);
    view->ray.shown = false;
    if (pick) {
        ray_freeze(view, &pick->camera, pick->point);
    }
}

static void switch_tool(input_state *input, session *view, int which) {
    input_cancel(input, view);
    session_use_tool(view, (app_tool)(which % TOOL_COUNT));
}

static void on_command_key(input_state *input, session *view, SDL_Keycode key) {
    bool shift = input->modifiers & KMOD_SHIFT;
    switch (key) {
    case SDLK_ESCAPE:
        on_escape(input, view);
        break;
    case SDLK_TAB:
        switch_tool(input, view, (int)view->options.tool + (shift ? TOOL_COUNT - 1 : 1));
        break;
    case SDLK_c:
        view->rig.first_person = !view->rig.first_person;
        break;
    case SDLK_f:
        rig_frame(&view->rig, shift ? view->rig.bounds : subject_bounds(view));
        view->scene_stale = true;
        break;
    case SDLK_F1:
    case SDLK_F2:
    case SDLK_F3:
    case SDLK_F4:
        rig_look_from(&view->rig, (standard_view)(key - SDLK_F1), shift);
        view->scene_stale = true;
        break;
    case SDLK_m:
        view->tree.shown = !view->tree.shown;
        break;
    case SDLK_DELETE:
    case SDLK_BACKSPACE:
        input_cancel(input, view);
        subject_hide(view);
        break;
    case SDLK_i:
        input_cancel(input, view);
        subject_isolate(view);
        break;
    case SDLK_HOME:
        input_cancel(input, view);
        subject_show_all(view);
        break;
    case SDLK_z:
        view->creases_hidden = !view->creases_hidden;
        view->scene_stale = true;
        break;
    case SDLK_o:
        rig_toggle_orthographic(&view->rig);
        view->scene_stale = true;
        break;
    case SDLK_r:
        toggle_ray(view);
        break;
    case SDLK_p:
        print_command(view);
        break;
    case SDLK_h:
        view->panel_hidden = !view->panel_hidden;
        break;
    case SDLK_SPACE:
        input_cancel(input, view);
        view->playing = !view->playing && session_animation_seconds(view) > 0;
        break;
    default:
        break;
    }
}

/* True if it is a key that acts while it is held. */
static bool on_held_key(input_state *input, session *view, SDL_Scancode key, bool down) {
    if (key == SDL_SCANCODE_1 || key == SDL_SCANCODE_KP_1) {
        view->scene_stale |= view->wireframe_held != down;
        view->wireframe_held = down;
        return true;
    }
    for (uint32_t i = 0; i < WALK_KEY_COUNT; i++) {
        if (key == WALK_KEYS[i].key) {
            input->tapped_keys |= down ? 1U << i & ~input->held_keys : 0;
            input->held_keys = down ? input->held_keys | 1U << i : input->held_keys & ~(1U << i);
            return true;
        }
    }
    return false;
}

void input_handle_key(input_state *input, session *view, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    input->modifiers = (SDL_Keymod)key.mod;
    bool down = event->state == SDL_PRESSED;
    bool control = input_pointer(input, view->cursor).control;
    if (((!control || !down) && on_held_key(input, view, key.scancode, down)) || !down) {
        return;
    }
    session_say(view, "");
    view->hover_stale = true;
    const tool *active = view->active_tool;
    if (control && key.sym == SDLK_q) {
        view->quit = true;
    } else if (control && key.sym == SDLK_z) {
        input_cancel(input, view);
        move_undo(view);
    } else if (key.scancode >= SDL_SCANCODE_2 && key.scancode < SDL_SCANCODE_2 + TOOL_COUNT) {
        switch_tool(input, view, (int)key.scancode - SDL_SCANCODE_2);
    } else if (!event->repeat && (!active->key || !active->key(view, key.sym))) {
        on_command_key(input, view, key.sym);
    }
}

bool input_is_walking(const input_state *input) {
    return input->held_keys || input->tapped_keys;
}

void input_walk(input_state *input, session *view, double seconds) {
    if (!input_is_walking(input)) {
        return;
    }
    rp_vec3 direction = {0};
    for (uint32_t i = 0; i < WALK_KEY_COUNT; i++) {
        if ((input->held_keys | input->tapped_keys) >> i & 1) {
            direction = vec3_add(direction, WALK_KEYS[i].direction);
        }
    }
    seconds = max_double(seconds, input->tapped_keys ? TAP_SECONDS : 0);
    input->tapped_keys = 0;
    rig_walk(&view->rig, vec3_normalize(direction),
             seconds * (input->modifiers & KMOD_SHIFT ? RUN_FACTOR : 1));
    view->scene_stale = true;
    if (input->drag == DRAG_TOOL) {
        view->active_tool->drag(view, input_pointer(input, view->cursor));
    }
}
