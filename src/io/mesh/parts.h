/* Turns a soup into parts of the model. The soup is used up. */
#ifndef RP_IO_MESH_PARTS_H
#define RP_IO_MESH_PARTS_H

#include "io/mesh/soup.h"

/* Completes the parts of the groups that were ended, and returns the matrix that adds back the
 * origin that it subtracted. */
matrix_id rpio_soup_finish(mesh_soup *soup);

/* For a soup that is a whole file: ends any object that is open, and finishes. */
void rpio_soup_to_objects(mesh_soup *soup, const char *format);

#endif
