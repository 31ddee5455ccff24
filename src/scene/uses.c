/* Which objects use which geometry, and which of a scene's geometries have work left. */
#include "scene/scene.h"

#include "geometry/index.h"

static rpi_pending *pending_at(const rp_scene *scene, uint32_t index) {
    return rpi_pages_at(&scene->pending, index, sizeof(rpi_pending));
}

static rpi_use *find_use(const rp_scene *scene, rp_geometry *geometry) {
    rpi_use *use = &geometry->use;
    while (use && use->scene != scene) {
        use = use->next;
    }
    return use;
}

static void finish_pending(rpi_use *use) {
    rp_scene *scene = use->scene;
    if (use->pending != RPI_NONE) {
        rpi_pending *own = pending_at(scene, use->pending);
        scene->seconds_left -= own->seconds;
        scene->seconds_lost -= own->lost;
        *own = *pending_at(scene, --scene->pending_count);
        find_use(scene, own->geometry)->pending = use->pending;
        use->pending = RPI_NONE;
    }
    if (!scene->pending_count) {
        scene->seconds_left = scene->most_seconds = scene->seconds_lost = 0;
    }
}

/* Brings the scene's account of its work up to date with one geometry's index. */
static void note_index(rpi_use *use, rp_geometry *geometry) {
    rp_scene *scene = use->scene;
    bool finished = rpi_index_progress(geometry) == 1;
    if (use->pending == RPI_NONE) {
        if (finished) {
            return;
        }
        use->pending = scene->pending_count++;
        *pending_at(scene, use->pending) = (rpi_pending){geometry, 0, 0, RPI_NONE};
    }
    rpi_pending *own = pending_at(scene, use->pending);
    float seconds = (float)rpi_index_seconds_left(geometry),
          lost = (float)rpi_index_seconds_lost(geometry);
    scene->seconds_left += (double)seconds - own->seconds;
    scene->seconds_lost += (double)lost - own->lost;
    scene->most_seconds = max_double(scene->seconds_left, scene->most_seconds);
    own->seconds = seconds;
    own->lost = lost;
    own->next_object = !finished                      ? RPI_NONE
                       : own->next_object == RPI_NONE ? use->first_object
                                                      : own->next_object;
}

rpi_use *rpi_use_get(rp_scene *scene, rp_geometry *geometry) {
    rpi_use *use = find_use(scene, geometry);
    if (use || rpi_pages_reserve(&scene->pending, &scene->host, scene->use_count,
                                 sizeof(rpi_pending)) != RP_OK) {
        return use;
    }
    use = geometry->use.scene ? rpi_allocate(&scene->host, 1, sizeof *use) : &geometry->use;
    if (use) {
        *use = (rpi_use){scene, geometry->use.next, RPI_NONE, 0, RPI_NONE};
        geometry->use.next = use == &geometry->use ? use->next : use;
        scene->use_count++;
        note_index(use, geometry);
    }
    return use;
}

static void free_use(rpi_use *use, rp_geometry *geometry) {
    rp_scene *scene = use->scene;
    finish_pending(use);
    scene->use_count--;
    use->scene = NULL;
    for (rpi_use *before = &geometry->use; before; before = before->next) {
        if (before->next == use) {
            before->next = use->next;
            rpi_free(&scene->host, use);
            return;
        }
    }
}

void rpi_use_join(rpi_use *use, uint32_t slot) {
    *rpi_link_at(use->scene, slot) = (rpi_link){RPI_NONE, use->first_object};
    if (use->object_count++) {
        rpi_link_at(use->scene, use->first_object)->previous = slot;
    }
    use->first_object = slot;
}

void rpi_use_leave(rp_scene *scene, uint32_t slot) {
    rp_geometry *geometry = rpi_object_at(scene, slot)->geometry;
    rpi_use *use = find_use(scene, geometry);
    rpi_link link = *rpi_link_at(scene, slot);
    if (link.next != RPI_NONE) {
        rpi_link_at(scene, link.next)->previous = link.previous;
    }
    *(link.previous == RPI_NONE ? &use->first_object : &rpi_link_at(scene, link.previous)->next) =
        link.next;
    if (use->pending != RPI_NONE && pending_at(scene, use->pending)->next_object == slot) {
        pending_at(scene, use->pending)->next_object = link.next;
    }
    if (--use->object_count == 0) {
        free_use(use, geometry);
    }
}

void rpi_geometry_changed(rp_geometry *geometry, bool moved) {
    for (rpi_use *use = &geometry->use; use; use = use->next) {
        if (use->scene) {
            note_index(use, geometry);
        }
        if (use->scene && moved) {
            rpi_place_batch batch = rpi_batch_begin(use->scene, use->object_count);
            for (uint32_t slot = use->first_object; slot != RPI_NONE;
                 slot = rpi_link_at(use->scene, slot)->next) {
                rpi_batch_place(&batch, slot);
            }
            rpi_batch_end(&batch);
            if (rpi_index_progress(geometry) == 1) {
                finish_pending(use);
            }
        }
    }
}

/* The old boxes still hold the objects, so this can take its time. */
static void tighten_objects(rpi_use *use, rpi_budget *budget) {
    enum { OBJECTS_PER_STEP = 64 };
    const double seconds_per_object = 1e-6;
    do {
        uint32_t *next = &pending_at(use->scene, use->pending)->next_object, count = 0;
        for (; count < OBJECTS_PER_STEP && *next != RPI_NONE; count++) {
            rpi_scene_place(use->scene, *next);
            *next = rpi_link_at(use->scene, *next)->next;
        }
        rpi_budget_charge(budget, count * seconds_per_object);
        if (*next == RPI_NONE) {
            finish_pending(use);
        }
    } while (use->pending != RPI_NONE && !rpi_budget_is_spent(budget));
}

rp_status rpi_geometry_work(rp_geometry *geometry, rpi_budget *budget) {
    RPI_TRY(rpi_index_work(geometry, budget));
    rpi_geometry_changed(geometry, false);
    for (rpi_use *use = &geometry->use; use && rpi_index_progress(geometry) == 1; use = use->next) {
        if (use->scene && use->pending != RPI_NONE) {
            tighten_objects(use, budget);
        }
    }
    return RP_OK;
}

rp_status rp_scene_build(rp_scene *scene, double seconds, rp_clock *clock, double *progress) {
    rpi_budget budget;
    RPI_TRY(scene ? rpi_budget_begin(&budget, seconds, clock) : RP_ERROR_NULL);
    while (scene->pending_count && !rpi_budget_is_spent(&budget)) {
        RPI_TRY(rpi_geometry_work(pending_at(scene, scene->pending_count - 1)->geometry, &budget));
    }
    rpi_rebuild_work(scene, &budget);
    if (progress) {
        *progress = scene->pending_count
                        ? clamp_double(1 - scene->seconds_left / scene->most_seconds, 0, 0.999)
                        : 1;
    }
    return RP_OK;
}

/* Rent or buy: by this rule a stream of any length costs at most twice what the better choice
 * would. */
bool rp_scene_should_build(const rp_scene *scene, double query_count) {
    return scene &&
           ((scene->pending_count && query_count * scene->seconds_lost > scene->seconds_left) ||
            rpi_rebuild_would_pay(scene, query_count));
}
