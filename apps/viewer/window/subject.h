/* What hiding, isolating and framing act on: the selection that is shown, or else the node that is
 * chosen, or else the object that was picked. */
#ifndef VIEWER_SUBJECT_H
#define VIEWER_SUBJECT_H

#include "session.h"

/* A row of the tree, or 0 for none. */
void subject_choose(session *view, rp_id node);

void subject_hide(session *view);

/* Hides all else; or if that was done already, shows all. */
void subject_isolate(session *view);

/* Puts every object back as it was loaded. */
void subject_show_all(session *view);

void subject_toggle_shown(session *view, rp_id node);

/* Or with no subject, everything. */
rp_box subject_bounds(const session *view);

#endif
