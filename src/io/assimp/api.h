/* Assimp's functions, which are looked up at run time. */
#ifndef RP_IO_ASSIMP_API_H
#define RP_IO_ASSIMP_API_H

#include "io/child/child.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#define ASSIMP_FUNCTIONS(X)                                                                        \
    X(aiCreatePropertyStore)                                                                       \
    X(aiGetErrorString)                                                                            \
    X(aiGetMaterialColor)                                                                          \
    X(aiGetMaterialString)                                                                         \
    X(aiGetMaterialTexture)                                                                        \
    X(aiGetVersionMajor)                                                                           \
    X(aiGetVersionMinor)                                                                           \
    X(aiGetVersionPatch)                                                                           \
    X(aiImportFileExWithProperties)                                                                \
    X(aiSetImportPropertyInteger)

typedef struct assimp_api {
    ASSIMP_FUNCTIONS(FUNCTION_POINTER)
} assimp_api;

assimp_api rpio_assimp_open(loader *load);

#endif
