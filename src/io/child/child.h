/* Runs a reader in a child process, where its library may crash, hang or eat memory and harm
 * nothing. */
#ifndef RP_IO_CHILD_CHILD_H
#define RP_IO_CHILD_CHILD_H

#include "io/load/source.h"

/* It need free nothing. */
typedef void child_reader(const byte_source *source, const char *suffix);

/* `library` names it in messages. */
void rpio_read_in_child(const char *library, child_reader *read, const byte_source *source,
                        const char *suffix);

_Noreturn void rpio_fail_greedy(loader *load, const char *library);

/* In the child: more input earns more time and memory. */
void rpio_child_note_input(const loader *load);

/* In the child: loads a library from where the build found it, or else from the usual places. That
 * takes many times as long as a whole run on a small OBJ, so it waits until a file needs it. */
void *rpio_open_library(loader *load, const char *package, const char *path);
void rpio_find_function(loader *load, void *library, const char *name, void *pointer);

#define FUNCTION_POINTER(name) __typeof__(name) *(name);

#endif
