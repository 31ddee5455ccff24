/* OpenCV's lens model, and its inverse by Newton's method. The model is Brown's ("Decentering
 * distortion of lenses", 1966), with a rational radial part and a thin prism. */
#include "access.h"

#include <string.h>

enum { POINTS_PER_TASK = 4096, MOST_STEPS = 40, MOST_HALVINGS = 20 };

/* In focal lengths, so about a billionth of a pixel. */
#define CLOSE_ENOUGH 1e-12

/* As Distortion in _distortion.py packs it. */
typedef struct lens_model {
    double k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4;
    double reach;               /* beyond this radius the polynomial folds back */
    double before[9], after[9]; /* homographies, row by row, to and from focal lengths */
} lens_model;

/* A distorted point, with the Jacobian there. */
typedef struct bent_point {
    double x, y, xx, xy, yx, yy, determinant;
} bent_point;

static rp_vec2 apply_homography(const double *h, rp_vec2 p) {
    double w = h[6] * p.x + h[7] * p.y + h[8];
    return (rp_vec2){(h[0] * p.x + h[1] * p.y + h[2]) / w, (h[3] * p.x + h[4] * p.y + h[5]) / w};
}

/* Returns whether the model holds there. */
static bool bend(const lens_model *m, rp_vec2 p, bent_point *out) {
    double x = p.x;
    double y = p.y;
    double r2 = x * x + y * y;
    double scale = 1 / (1 + r2 * (m->k4 + r2 * (m->k5 + r2 * m->k6)));
    double radial = (1 + r2 * (m->k1 + r2 * (m->k2 + r2 * m->k3))) * scale;
    out->x = x * (radial + 2 * m->p1 * y + 2 * m->p2 * x) + r2 * (m->p2 + m->s1 + r2 * m->s2);
    out->y = y * (radial + 2 * m->p1 * y + 2 * m->p2 * x) + r2 * (m->p1 + m->s3 + r2 * m->s4);

    /* Derivatives with respect to r2. */
    double slope = (m->k1 + r2 * (2 * m->k2 + 3 * r2 * m->k3) -
                    radial * (m->k4 + r2 * (2 * m->k5 + 3 * r2 * m->k6))) *
                   scale;
    double x_slope = x * slope + m->p2 + m->s1 + 2 * r2 * m->s2;
    double y_slope = y * slope + m->p1 + m->s3 + 2 * r2 * m->s4;
    out->xx = radial + 2 * x * x_slope + 2 * m->p1 * y + 4 * m->p2 * x;
    out->xy = 2 * y * x_slope + 2 * m->p1 * x;
    out->yx = 2 * x * y_slope + 2 * m->p2 * y;
    out->yy = radial + 2 * y * y_slope + 4 * m->p1 * y + 2 * m->p2 * x;
    out->determinant = out->xx * out->yy - out->xy * out->yx;
    return r2 <= m->reach * m->reach && out->determinant > 0;
}

static double miss_of(const bent_point *bent, rp_vec2 goal) {
    return fabs(bent->x - goal.x) + fabs(bent->y - goal.y);
}

/* A step is halved until it stays where the model holds, and comes closer. */
static bool step_toward(const lens_model *model, rp_vec2 goal, rp_vec2 *at, bent_point *bent) {
    double dx = goal.x - bent->x;
    double dy = goal.y - bent->y;
    rp_vec2 step = {(bent->yy * dx - bent->xy * dy) / bent->determinant,
                    (bent->xx * dy - bent->yx * dx) / bent->determinant};
    for (int i = 0; i < MOST_HALVINGS; i++) {
        rp_vec2 next = {at->x + step.x, at->y + step.y};
        bent_point there;
        if (bend(model, next, &there) && miss_of(&there, goal) < miss_of(bent, goal)) {
            *at = next;
            *bent = there;
            return true;
        }
        step = (rp_vec2){step.x / 2, step.y / 2};
    }
    return false;
}

/* If no point is bent to the goal, it ends at the fold, as near as it came. */
static bool unbend(const lens_model *model, rp_vec2 goal, rp_vec2 *at) {
    double tolerance = CLOSE_ENOUGH * (1 + fabs(goal.x) + fabs(goal.y));
    bent_point bent = {.xx = 1, .yy = 1, .determinant = 1};
    *at = (rp_vec2){0, 0};
    for (int i = 0; i < MOST_STEPS && isfinite(tolerance); i++) {
        if (miss_of(&bent, goal) <= tolerance) {
            return true;
        }
        if (!step_toward(model, goal, at, &bent)) {
            break;
        }
    }
    return false;
}

typedef struct lens_job {
    lens_model model;
    int inverse, stop_at_fold;
    const rp_vec2 *points;
    rp_vec2 *results;
    size_t count;
} lens_job;

static rp_vec2 map_point(const lens_job *job, rp_vec2 point) {
    rp_vec2 from = apply_homography(job->model.before, point);
    rp_vec2 to;
    bool holds = false;
    if (job->inverse) {
        holds = unbend(&job->model, from, &to) || job->stop_at_fold;
    } else {
        bent_point bent;
        holds = bend(&job->model, from, &bent);
        to = (rp_vec2){bent.x, bent.y};
    }
    return holds ? apply_homography(job->model.after, to) : (rp_vec2){NAN, NAN};
}

static void map_points(void *context, uint32_t task) {
    const lens_job *job = context;
    size_t first = (size_t)task * POINTS_PER_TASK;
    for (size_t i = first; i < first + POINTS_PER_TASK && i < job->count; i++) {
        job->results[i] = map_point(job, job->points[i]);
    }
}

static PyObject *distort(PyObject *module, PyObject *args) {
    lens_job job;
    byte_span model;
    byte_span points;
    (void)module;
    if (!PyArg_ParseTuple(args, "O&O&pp", to_span, &model, to_span, &points, &job.inverse,
                          &job.stop_at_fold)) {
        return NULL;
    }
    if (model.size != sizeof job.model) {
        return raise_status(RP_ERROR_COUNT);
    }
    memcpy(&job.model, model.data, model.size);
    job.points = points.data;
    job.count = points.size / sizeof *job.points;
    PyObject *result = new_array(job.count, sizeof *job.results, &job.results);
    if (result) {
        PyThreadState *thread = begin_reading();
        run_tasks(map_points, &job, (job.count + POINTS_PER_TASK - 1) / POINTS_PER_TASK);
        end_reading(thread);
    }
    return result;
}

PyMethodDef distortion_methods[] = {METHOD(distort), {0}};
