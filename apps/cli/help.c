#include "help.h"

#include "common/flags.h"

typedef struct command_help {
    const char *summary;
    const char *usage;
    const char *examples; /* each runs as it stands, unless it names a model */
} command_help;

static const command_help helps[COMMAND_COUNT] = {
    [COMMAND_INFO] = {"count what the files hold, and give its bounds", "[FILE...]",
                      "  raypick info\n"
                      "  raypick info model.obj --json\n"
                      "  raypick info model.obj --tree\n"
                      "  raypick info - < model.obj\n"},
    [COMMAND_PICK] = {"say what is under a pixel",
                      "[FILE...] [CAMERA] --pixel I,J | --at X,Y | --points FILE",
                      "  raypick pick --pixel 400,300\n"
                      "  raypick pick model.obj --eye 0,2,9 --target 0,0,0 --pixel 400,300 --all\n"
                      "  raypick pick --at 412.5,310 --snap vertex,edge --crease 30\n"
                      "  printf '400,300\\n10,10\\n' | raypick pick --points - --json\n"},
    [COMMAND_CAST] = {"say what a ray hits", "[FILE...] --ray OX,OY,OZ,DX,DY,DZ | --rays FILE",
                      "  raypick cast --ray 0,5,0,0,-1,0\n"
                      "  raypick cast model.obj --ray 0,0,9,0,0,-1 --all --cull back\n"
                      "  raypick cast --ray 0,5,0,0,-1,0 --hide body\n"
                      "  raypick cast --ray 0,5,0,0,-1,0 --radius 0.5\n"
                      "  printf '0 5 0  0 -1 0\\n' | raypick cast --rays - --any --json\n"},
    [COMMAND_SELECT] =
        {"list what is in a region of the window, or of space",
         "[FILE...] [CAMERA] --rect ... | --lasso ... | --circle ...\n"
         "       | --at X,Y | --box ... | --sphere ... | --touching N",
         "  raypick select --rect 200,150,600,450\n"
         "  raypick select model.obj --circle 400,300,40 --what faces --visible\n"
         "  raypick select --pixel 400,300 --grow flat\n"
         "  raypick select --sphere 0,1,0,0.5 --what faces\n"
         "  raypick select --touching 0\n"
         "  raypick select --lasso 300,250,500,250,400,400 --what vertices --json\n"},
    [COMMAND_NEAREST] = {"give the nearest point to a point, or an object's gap",
                         "[FILE...] --point X,Y,Z | --points FILE | --object N",
                         "  raypick nearest --point 0,5,0\n"
                         "  raypick nearest --object 1 --json\n"},
    [COMMAND_SLIDE] = {"say how far an object can move", "[FILE...] --object N --by X,Y,Z",
                       "  raypick slide --object 1 --by 0,0,5\n"
                       "  raypick slide model.obj --object 0 --by 0,-10,0 --json\n"},
    [COMMAND_INSIDE] = {"say which solids hold a point", "[FILE...] --point X,Y,Z | --points FILE",
                        "  raypick inside --point 0,0.6,0\n"
                        "  printf '0,0.6,0\\n9,9,9\\n' | raypick inside --points - --json\n"},
    [COMMAND_SECTION] = {"give the outline and the area of a cut", "[FILE...] --plane A,B,C,D",
                         "  raypick section --plane 0,1,0,-0.5\n"
                         "  raypick section model.obj --plane 1,0,0,0 --json\n"},
    [COMMAND_RENDER] =
        {"draw a picture, with a pick or a selection highlighted",
         "[FILE...] [CAMERA] [a pick or a selection] -o OUT.png",
         "  raypick render -o car.png\n"
         "  raypick render model.obj --pixel 400,300 --wireframe -o pick.png\n"
         "  raypick render --circle 400,300,80 --what faces --visible -o brush.png\n"},
    [COMMAND_VIEW] = {"open a window, and pick with the mouse", "[FILE...] [CAMERA]",
                      "  raypick view\n"
                      "  raypick view model.obj --tool measure\n"
                      "  raypick view model.obj --camera walk --json > clicks.jsonl\n"},
};

static const char *const headings[FLAG_COUNT] = {
    [FLAG_PIXEL] = "Options",
    [FLAG_SIZE] = "Camera (with none, the model is framed)",
    [FLAG_VIEW] = "Or a renderer's own matrices, in place of --eye to --left-handed",
    [FLAG_TRANSFORM] = "For every command",
};

void print_overview(FILE *stream) {
    fputs("raypick says what is under the cursor in a 3D scene.\n\n"
          "Usage: raypick COMMAND [FILE...] [OPTIONS]\n\nCommands:\n",
          stream);
    for (int command = 0; command < COMMAND_COUNT; command++) {
        fprintf(stream, "  %-8s%s\n", command_names[command], helps[command].summary);
    }
    fputs("\nA FILE is OBJ, STL, PLY, OFF, glTF, 3MF, DXF, FBX, XYZ, CSV, PCD, LAS and more;\n"
          "- is standard input. With no file, commands use a built-in toy car.\n\n"
          "Examples:\n"
          "  raypick pick --pixel 400,300\n"
          "  raypick cast model.obj --ray 0,5,0,0,-1,0 --json\n"
          "  raypick view model.obj\n\n"
          "Exit status: 0 for a hit or a miss, 1 for a file that cannot be used,\n"
          "2 for wrong usage. RAYPICK_ISA=scalar|sse2|avx2|avx512|neon forces a kernel set.\n\n"
          "'raypick COMMAND --help' lists its options; 'raypick --version' the version.\n",
          stream);
}

static void print_flag(const flag_info *flag) {
    enum { COLUMN = 24 };
    int width = printf("  %s %s", flag->name, flag->value ? flag->value : "");
    if (width > COLUMN - 2) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", COLUMN - width, "", flag->help);
}

void print_command_help(app_command command) {
    const char *name = command_names[command];
    const char *heading = NULL;
    printf("raypick %s: %s\n\nUsage: raypick %s %s\n\nExamples:\n%s", name, helps[command].summary,
           name, helps[command].usage, helps[command].examples);
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        heading = headings[flag] ? headings[flag] : heading;
        if (command_takes(command, (app_flag)flag)) {
            if (heading) {
                printf("\n%s:\n", heading);
            }
            heading = NULL;
            print_flag(&flag_table[flag]);
        }
    }
    puts("\nDefaults are in brackets. With no FILE, a built-in toy car is used.");
}
