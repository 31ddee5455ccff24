#include "flags.h"

#include <string.h>

enum {
    CAST = 1 << COMMAND_CAST,
    NEAREST = 1 << COMMAND_NEAREST,
    SLIDE = 1 << COMMAND_SLIDE,
    INSIDE = 1 << COMMAND_INSIDE,
    PICK = 1 << COMMAND_PICK,
    RENDER = 1 << COMMAND_RENDER,
    VIEW = 1 << COMMAND_VIEW,
    PICKING = PICK | RENDER,
    SELECTING = 1 << COMMAND_SELECT | RENDER,
    LOOKING = PICKING | SELECTING | VIEW,
    EVERYWHERE = (1 << COMMAND_COUNT) - 1
};

const char *const command_names[COMMAND_COUNT] = {"info",   "pick",  "cast",    "select", "nearest",
                                                  "inside", "slide", "section", "render", "view"};

const flag_info flag_table[FLAG_COUNT] = {
    [FLAG_PIXEL] = {"--pixel", "I,J", PICKING | SELECTING,
                    "the centre of a pixel; 0,0 is the top left"},
    [FLAG_AT] = {"--at", "X,Y", PICKING | SELECTING, "any point of the window"},
    [FLAG_POINT] = {"--point", "X,Y,Z", NEAREST | INSIDE, "a point in space"},
    [FLAG_OBJECT] = {"--object", "N", NEAREST | SLIDE, "an object, with all below it"},
    [FLAG_PLANE] = {"--plane", "A,B,C,D", 1 << COMMAND_SECTION, "cut where Ax+By+Cz+D = 0"},
    [FLAG_POINTS] = {"--points", "FILE", PICK | NEAREST | INSIDE,
                     "one point a line; - is standard input"},
    [FLAG_RAY] = {"--ray", "OX,OY,OZ,DX,DY,DZ", CAST, "an origin and a direction"},
    [FLAG_RAYS] = {"--rays", "FILE", CAST, "one ray a line; - is standard input"},
    [FLAG_BY] = {"--by", "X,Y,Z", SLIDE, "the move to try, in world units"},
    [FLAG_BALL] = {"--radius", "R", CAST,
                   "move a ball along the ray; it hits points and lines too"},
    [FLAG_ALL] = {"--all", NULL, PICKING | CAST | VIEW, "every hit, nearest first"},
    [FLAG_ANY] = {"--any", NULL, CAST, "whichever hit is found first"},
    [FLAG_RADIUS] = {"--radius", "PX", LOOKING, "also what is this near, points and lines too"},
    [FLAG_SNAP] = {"--snap", "vertex,midpoint,edge,center,intersection,perpendicular",
                   PICKING | VIEW, "prefer any of these, within the radius (8)"},
    [FLAG_FEATURES] = {"--features", NULL, PICKING | VIEW,
                       "snap to the part's edges, not its triangles'"},
    [FLAG_FROM] = {"--from", "X,Y,Z", PICKING | VIEW, "where a perpendicular starts"},
    [FLAG_CREASE] = {"--crease", "DEGREES", LOOKING, "edges are only borders and sharper folds"},
    [FLAG_RECT] = {"--rect", "X0,Y0,X1,Y1", SELECTING, "two opposite corners"},
    [FLAG_LASSO] = {"--lasso", "X,Y,X,Y,...", SELECTING,
                    "three or more points, or @FILE with one a line"},
    [FLAG_CIRCLE] = {"--circle", "X,Y,R", SELECTING, "a centre and a radius"},
    [FLAG_BOX] = {"--box", "X0,Y0,Z0,X1,Y1,Z1", SELECTING, "two opposite corners, in space"},
    [FLAG_SPHERE] = {"--sphere", "X,Y,Z,R", SELECTING, "a centre and a radius, in space"},
    [FLAG_TOUCHING] = {"--touching", "N", SELECTING, "what meets this object, or any below it"},
    [FLAG_WHAT] = {"--what", "objects|faces|vertices|edges", SELECTING | VIEW,
                   "what to select (objects)"},
    [FLAG_ENCLOSED] = {"--enclosed", NULL, SELECTING | VIEW, "only what lies wholly in the region"},
    [FLAG_VISIBLE] = {"--visible", NULL, SELECTING | VIEW, "only what can be seen"},
    [FLAG_GROW] = {"--grow", "ring|connected|smooth|flat|chain", SELECTING,
                   "then add the faces, or for chain the edges, that follow"},
    [FLAG_OUTPUT] = {"-o", "OUT.png", RENDER, "where to write the picture"},
    [FLAG_WIREFRAME] = {"--wireframe", NULL, RENDER | VIEW, "draw the edges of triangles"},
    [FLAG_TOOL] = {"--tool", "pick|select|measure|move|section", VIEW,
                   "the tool to start with (pick)"},
    [FLAG_CAMERA] = {"--camera", "orbit|walk", VIEW, "the camera to start with (orbit)"},
    [FLAG_TREE] = {"--tree", NULL, 1 << COMMAND_INFO,
                   "list the files' nodes, each below its parent"},
    [FLAG_SIZE] = {"--size", "WxH", LOOKING, "the window, in pixels (800x600)"},
    [FLAG_VIEWPORT] = {"--viewport", "X,Y,W,H", LOOKING, "the part of it that is drawn in (all)"},
    [FLAG_EYE] = {"--eye", "X,Y,Z", LOOKING, "where the camera is (so that all shows)"},
    [FLAG_TARGET] = {"--target", "X,Y,Z", LOOKING, "what it looks at (the model's middle)"},
    [FLAG_UP] = {"--up", "X,Y,Z", LOOKING, "which way is up (0,1,0)"},
    [FLAG_FOV] = {"--fov", "DEGREES", LOOKING, "the angle that the viewport's height spans (45)"},
    [FLAG_ORTHO] = {"--ortho", "HEIGHT", LOOKING, "orthographic, with this height in world units"},
    [FLAG_NEAR] = {"--near", "N", LOOKING, "the near plane (to suit the model)"},
    [FLAG_FAR] = {"--far", "F", LOOKING, "the far plane (none)"},
    [FLAG_LEFT_HANDED] = {"--left-handed", NULL, LOOKING, "look along +Z of view space"},
    [FLAG_VIEW] = {"--view", "M", LOOKING, "world to view: 16 numbers, translation at 12..14"},
    [FLAG_PROJECTION] = {"--projection", "M", LOOKING, "view to clip: 16 numbers"},
    [FLAG_DEPTH] = {"--depth", "gl|zero-to-one|reversed", LOOKING,
                    "near to far is -1..1, 0..1 or 1..0"},
    [FLAG_Y_DOWN] = {"--y-down", NULL, LOOKING, "clip Y points down, as in Vulkan"},
    [FLAG_TRANSFORM] = {"--transform", "M", EVERYWHERE,
                        "place all that was loaded: 16 numbers, affine"},
    [FLAG_TIME] = {"--time", "SECONDS", EVERYWHERE, "pose animated models at this time"},
    [FLAG_ANIMATION] = {"--animation", "NAME", EVERYWHERE, "by name or number (the first)"},
    [FLAG_HIDE] = {"--hide", "NAME", EVERYWHERE,
                   "take away nodes of this name and all below; repeatable"},
    [FLAG_ONLY] = {"--only", "NAME", EVERYWHERE, "take away everything else; repeatable"},
    [FLAG_CULL] = {"--cull", "back|front", EVERYWHERE, "pass through faces seen from that side"},
    [FLAG_CLIP] = {"--clip", "A,B,C,D", EVERYWHERE, "keep where Ax+By+Cz+D >= 0; repeatable"},
    [FLAG_CAP] = {"--cap", NULL, EVERYWHERE, "where a plane cuts a solid, the cut is a surface"},
    [FLAG_POINT_SIZE] = {"--point-size", "PX", EVERYWHERE, "points are discs of this diameter"},
    [FLAG_POINT_WIDTH] = {"--point-width", "W", EVERYWHERE, "the same in world units"},
    [FLAG_JSON] = {"--json", NULL, EVERYWHERE, "one line of JSON for each answer"},
    [FLAG_HELP] = {"--help", NULL, EVERYWHERE, "show this text"},
};

bool command_takes(app_command command, app_flag flag) {
    return flag_table[flag].commands >> command & 1;
}

enum { LONGEST_NAME = 24, MOST_SLIPS = 2 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped: the optimal string alignment distance. */
static size_t slips_between(const char *typed, size_t typed_length, const char *known) {
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    size_t known_length = strlen(known);
    if (typed_length > LONGEST_NAME) {
        return typed_length;
    }
    for (size_t i = 0; i <= typed_length; i++) {
        for (size_t j = 0; j <= known_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (typed[i - 1] != known[j - 1]));
            if (i > 1 && j > 1 && typed[i - 1] == known[j - 2] && typed[i - 2] == known[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[typed_length][known_length];
}

bool find_command(const char *name, app_command *command, app_error *error) {
    size_t fewest = SIZE_MAX;
    for (int i = 0; i < COMMAND_COUNT; i++) {
        size_t slips = slips_between(name, strlen(name), command_names[i]);
        if (slips < fewest) {
            fewest = slips;
            *command = (app_command)i;
        }
    }
    if (fewest > MOST_SLIPS) {
        return FAIL(error, EXIT_USAGE,
                    "%s is not a command; start with info, pick, cast, select, nearest, inside, "
                    "slide, section, render or view",
                    QUOTED(name));
    }
    return fewest == 0 || FAIL(error, EXIT_USAGE, "%s is not a command; did you mean %s?",
                               QUOTED(name), command_names[*command]);
}

bool find_flag(app_command command, const char *name, size_t length, app_flag *flag,
               app_error *error) {
    const char *command_name = command_names[command], *known = NULL;
    size_t fewest = SIZE_MAX;
    for (int i = 0; i < FLAG_COUNT; i++) {
        size_t slips = slips_between(name, length, flag_table[i].name);
        known = slips == 0 ? flag_table[i].name : known;
        if (slips < fewest && command_takes(command, (app_flag)i)) {
            fewest = slips;
            *flag = (app_flag)i;
        }
    }
    if (known && fewest > 0) {
        return FAIL(error, EXIT_USAGE, "%s takes no %s; see 'raypick %s --help'", command_name,
                    known, command_name);
    }
    if (fewest > MOST_SLIPS || 2 * fewest >= length) {
        return FAIL(error, EXIT_USAGE, "unknown flag %s; see 'raypick %s --help'",
                    QUOTED_PART(name, length), command_name);
    }
    return fewest == 0 || FAIL(error, EXIT_USAGE, "unknown flag %s; did you mean %s?",
                               QUOTED_PART(name, length), flag_table[*flag].name);
}
