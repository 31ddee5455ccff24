/* A hit as Python sees it: rp_hit with wide signed integers, so that -1 can stand for none, and
 * with Python's numbers for objects and vertices. _hits.py takes the layout from record_layout. */
#ifndef RECORD_H
#define RECORD_H

#include "native.h"

/* Fields of rp_hit that carry over. Their lengths are taken from there. */
#define RECORD_REALS(X) X(position) X(normal) X(barycentric) X(distance) X(t) X(pixels)
#define RECORD_INTEGERS(X) X(face) X(primitive) X(corners) X(ends)

enum { HIT_REAL_BYTES = sizeof(double), HIT_INTEGER_BYTES = sizeof(uint32_t) };

#define HIT_BYTES(name) sizeof(((rp_hit *)0)->name)
#define REAL_FIELD(name) double name[HIT_BYTES(name) / HIT_REAL_BYTES];
#define INTEGER_FIELD(name) int64_t name[HIT_BYTES(name) / HIT_INTEGER_BYTES];

typedef struct hit_record {
    RECORD_REALS(REAL_FIELD)
    int64_t object;
    RECORD_INTEGERS(INTEGER_FIELD)
    bool front;
    uint8_t kind;
} hit_record;

/* Sets every byte, the padding too. */
void write_record(hit_record *record, const rp_hit *hit);

enum { RECORD_WORD_BYTES = 8, RECORD_WORDS = sizeof(hit_record) / RECORD_WORD_BYTES };

/* Those words of a record that a batch keeps, in order. */
typedef struct record_subset {
    size_t bytes;
    uint8_t words[RECORD_WORDS];
} record_subset;

/* A converter for "O&", from bytes that each number a word. */
int to_subset(PyObject *object, void *subset);

/* Writes item `index` of an array of such shortened records. */
void write_subset(char *records, size_t index, const record_subset *subset, const rp_hit *hit);

#endif
