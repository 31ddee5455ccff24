/* The kinds of query, which module.c passes on to Python. */
#ifndef NATIVE_QUERY_H
#define NATIVE_QUERY_H

typedef enum query_kind {
    PICK,
    SNAP,
    CAST,
    CAST_ANY,
    CAST_BALL,
    NEAREST,
    CONTAINS,
    SIGNED_DISTANCE,
    QUERY_KINDS
} query_kind;

typedef enum contact_kind { TOUCH, GAP, SLIDE } contact_kind;

#endif
