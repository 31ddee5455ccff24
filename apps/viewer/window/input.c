#include "input.h"

#include <math.h>

/* Window units that a press may stray and still be a click. */
static const double CLICK_SLOP = 3;
static const double LINES_PER_STEP = 3; /* of the wheel, over the tree */

pointer_state input_pointer(const input_state *input, rp_vec2 point) {
    return (pointer_state){.at = point,
                           .shift = input->modifiers & KMOD_SHIFT,
                           .control = input->modifiers & (KMOD_CTRL | KMOD_GUI)};
}

/* What a zoom or a pan holds on to. */
static rp_vec3 anchor_under(session *view, rp_vec2 point) {
    rp_vec3 fallback = rig_point_under(&view->rig, point);
    pick_record found;
    session_pick(view, point, &found);
    return found.hit.object && found.hit.pixels == 0 ? found.hit.position : fallback;
}

static drag_use begin_drag(input_state *input, session *view) {
    const tool *active = view->active_tool;
    if (input->button == SDL_BUTTON_MIDDLE) {
        input->pan_anchor = anchor_under(view, input->press);
        return DRAG_PAN;
    }
    bool taken = input->button == SDL_BUTTON_LEFT && active->begin_drag &&
                 active->begin_drag(view, input_pointer(input, input->press));
    return taken ? DRAG_TOOL : DRAG_TURN;
}

static void on_motion(input_state *input, session *view, rp_vec2 point) {
    view->cursor = point;
    view->cursor_inside = view->hover_stale = true;
    if (input->button && input->drag == DRAG_NONE &&
        hypot(point.x - input->press.x, point.y - input->press.y) > CLICK_SLOP) {
        input->drag = begin_drag(input, view);
    }
    if (input->drag == DRAG_NONE) {
        return;
    }
    rp_vec2 step = {point.x - input->last.x, point.y - input->last.y};
    input->last = point;
    if (input->drag == DRAG_TOOL) {
        view->active_tool->drag(view, input_pointer(input, point));
    } else if (input->drag == DRAG_TURN) {
        rig_turn(&view->rig, step);
        view->scene_stale = true;
    } else if (input->drag == DRAG_PAN) {
        rig_pan(&view->rig, input->pan_anchor, step);
        view->scene_stale = true;
    }
}

static void on_release(input_state *input, session *view, rp_vec2 point) {
    const tool *active = view->active_tool;
    if (point.x != view->cursor.x || point.y != view->cursor.y) {
        on_motion(input, view, point);
    }
    if (input->drag == DRAG_TOOL) {
        active->drop(view);
    } else if (input->drag == DRAG_NONE && input->button != SDL_BUTTON_MIDDLE) {
        session_click(view, input->press);
        click_handler *act =
            input->twice && active->double_click ? active->double_click : active->click;
        if (input->button == SDL_BUTTON_LEFT && act) {
            act(view, input_pointer(input, input->press));
        }
    }
    input->button = 0;
    input->drag = DRAG_NONE;
    view->hover_stale = true;
}

static void on_button(input_state *input, session *view, const SDL_MouseButtonEvent *event) {
    rp_vec2 point = window_point(&view->window, event->x, event->y);
    if (event->state == SDL_RELEASED && event->button == input->button) {
        on_release(input, view, point);
    } else if (event->state == SDL_PRESSED && !input->button && event->button <= SDL_BUTTON_RIGHT) {
        input->button = event->button;
        input->twice = event->clicks % 2 == 0 &&
                       hypot(point.x - input->press.x, point.y - input->press.y) <= CLICK_SLOP;
        input->press = input->last = view->cursor = point;
        view->cursor_inside = true;
        session_say(view, "");
        if (tree_covers(&view->tree, point)) {
            input->drag = DRAG_CANCELLED;
            if (event->button == SDL_BUTTON_LEFT) {
                tree_click(view, point);
            }
        }
    }
}

static void on_wheel(session *view, const SDL_MouseWheelEvent *event) {
#if SDL_VERSION_ATLEAST(2, 0, 18)
    double steps = event->preciseY;
#else
    double steps = event->y;
#endif
    if (tree_covers(&view->tree, view->cursor)) {
        tree_scroll(&view->tree, -LINES_PER_STEP * steps);
        view->overlay_stale = true;
        return;
    }
    rig_zoom(&view->rig, anchor_under(view, view->cursor), steps);
    view->scene_stale = true;
}

void input_cancel(input_state *input, session *view) {
    if (input->drag == DRAG_TOOL) {
        view->active_tool->cancel_drag(view);
    }
    input->drag = input->button ? DRAG_CANCELLED : DRAG_NONE;
}

void input_handle(input_state *input, session *view, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        on_motion(input, view, window_point(&view->window, event->motion.x, event->motion.y));
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        on_button(input, view, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        on_wheel(view, &event->wheel);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input_handle_key(input, view, &event->key);
        break;
    default:
        break;
    }
}
