/* The formats that Assimp reads. */
#ifndef RP_IO_ASSIMP_IMPORT_H
#define RP_IO_ASSIMP_IMPORT_H

#include "io/load/source.h"

#define OWN_FORMATS "OBJ, STL, PLY, OFF, glTF, 3MF, DXF, a .txt mesh or a point cloud"
#define ASSIMP_PACKAGE "Assimp (Debian: libassimp-dev)"

/* `suffix` names the format where the content tells it. If NULL, Assimp has to find out. */
void rpio_import(const byte_source *source, const char *suffix);

#endif
